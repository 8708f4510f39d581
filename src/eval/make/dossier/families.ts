/** What a kind of purchase is called in its papers. The arithmetic is the same for all. */
export interface Family {
  name: string;
  need: string;
  trades: string[];
  unit: string;
  /** The range of the unit rate, and of one site's units in a month. */
  price: [number, number];
  monthly: [number, number];
  site: string;
  fee: string;
  setUp: string;
  exit: string;
  trial: string;
  /** A time that the supplier commits to, of which less is better. */
  promise: string;
  time: string;
  /** What makes a site awkward to serve, as it follows "a site that", and its opposite. */
  awkward: string;
  easy: string;
  /** A charge for something that the buyer may or may not need. */
  extra: string;
}

export const FAMILIES: Family[] = [
  {
    name: "supplier",
    need: "the supply of printed cartons",
    trades: ["Packaging", "Cartons", "Board Mills", "Print & Pack", "Converters"],
    unit: "pallet",
    price: [140, 260],
    monthly: [60, 160],
    site: "plant",
    fee: "stockholding fee",
    setUp: "tooling charge",
    exit: "clearing dies and unused board",
    trial: "a print trial",
    promise: "delivery lead time",
    time: "days",
    awkward: "has no loading dock",
    easy: "has a loading dock",
    extra: "batch traceability certificates",
  },
  {
    name: "premises",
    need: "serviced offices for our regional teams",
    trades: ["Workspace", "Estates", "Business Centres", "Offices", "Chambers"],
    unit: "desk-month",
    price: [280, 460],
    monthly: [40, 110],
    site: "branch",
    fee: "service charge",
    setUp: "fit-out charge",
    exit: "reinstating the rooms",
    trial: "a space survey",
    promise: "repair time",
    time: "hours",
    awkward: "works at weekends",
    easy: "works on weekdays only",
    extra: "a locked records room",
  },
  {
    name: "equipment",
    need: "laser cutters hired by the hour of use",
    trades: ["Machinery", "Machine Tools", "Lasers", "Industrial", "Engineering"],
    unit: "machine-hour",
    price: [34, 68],
    monthly: [220, 520],
    site: "workshop",
    fee: "maintenance fee",
    setUp: "installation charge",
    exit: "removing the machines",
    trial: "a cutting trial",
    promise: "engineer call-out time",
    time: "hours",
    awkward: "runs a night shift",
    easy: "runs day shifts only",
    extra: "calibration certificates",
  },
  {
    name: "software",
    need: "a field-service scheduling system",
    trades: ["Software", "Systems", "Digital", "Cloud", "Technologies"],
    unit: "user-month",
    price: [42, 88],
    monthly: [150, 420],
    site: "depot",
    fee: "platform fee",
    setUp: "onboarding charge",
    exit: "exporting the Customer's data",
    trial: "a pilot",
    promise: "recovery time",
    time: "hours",
    awkward: "runs the old stock system",
    easy: "runs the new stock system",
    extra: "audit-log retention",
  },
];
