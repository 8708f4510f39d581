/** The words of one kind of committee decision. */
export interface Scene {
  name: string;
  decision: string;
  trades: string[];
  members: string[];
  /** Things charged for as a lump sum, all of which the committee needs. */
  services: string[];
  /** Things charged for by the piece: one, many, and a sentence that says how many there are. */
  things: [one: string, many: string, howMany: string][];
  /** Work that an option hands to another firm. */
  tasks: string[];
}

export const SCENES: Scene[] = [
  {
    name: "firm",
    decision: "which firm will move our head office",
    trades: ["Removals", "Relocations", "Movers", "Logistics"],
    members: ["Finance manager", "Facilities manager", "Purchasing officer", "Operations manager"],
    services: [
      "weekend working",
      "transit insurance",
      "crate hire",
      "parking permits",
      "floor protection",
      "waste disposal",
      "overnight storage",
      "a move supervisor",
    ],
    things: [
      ["filing cabinet", "filing cabinets", "The head office has # filing cabinets."],
      ["standing desk", "standing desks", "There are # standing desks in the head office."],
      ["wall screen", "wall screens", "The last inventory found # wall screens in the head office."],
      ["locker", "lockers", "Staff at the head office use # lockers."],
      ["framed picture", "framed pictures", "The head office has # framed pictures on its walls."],
      ["archive shelf", "archive shelves", "The head office's basement holds # archive shelves."],
      ["potted tree", "potted trees", "The head office keeps # potted trees."],
    ],
    tasks: ["packing", "driving", "IT cabling", "furniture assembly", "final cleaning"],
  },
  {
    name: "site",
    decision: "which venue will host our annual conference",
    trades: ["Hall", "Park Hotel", "Conference Centre", "Manor"],
    members: ["Treasurer", "Events manager", "Membership secretary", "Programme chair"],
    services: [
      "stage lighting",
      "wireless internet",
      "evening opening",
      "cloakroom staff",
      "first-aid cover",
      "signage",
      "a set-up day",
      "heating",
    ],
    things: [
      ["exhibition stand", "exhibition stands", "The conference will have # exhibition stands."],
      ["workshop", "workshops", "The conference programme lists # workshops."],
      ["speaker's bedroom", "speakers' bedrooms", "The conference needs # speakers' bedrooms."],
      ["poster board", "poster boards", "The conference's research session takes # poster boards."],
      ["dinner table", "dinner tables", "The seating plan for the conference has # dinner tables."],
      [
        "reserved parking space",
        "reserved parking spaces",
        "Sponsors of the conference were promised # reserved parking spaces.",
      ],
      ["recorded talk", "recorded talks", "There will be # recorded talks at the conference."],
    ],
    tasks: ["catering", "door security", "sound engineering", "shuttle service", "registration desk"],
  },
  {
    name: "vendor",
    decision: "which vendor will install our new payroll system",
    trades: ["Systems", "Software", "Digital", "Consulting"],
    members: ["Finance director", "Head of IT", "Payroll manager", "Contracts officer"],
    services: [
      "a parallel run",
      "a test environment",
      "single sign-on",
      "user manuals",
      "go-live support",
      "project management",
      "a security review",
      "travel",
    ],
    things: [
      ["custom report", "custom reports", "Our payroll relies on # custom reports."],
      ["pay grade", "pay grades", "Our salary structure has # pay grades."],
      ["shift pattern", "shift patterns", "Our staff work # shift patterns."],
      ["cost centre", "cost centres", "Our wages are booked to # cost centres."],
      ["clocking terminal", "clocking terminals", "We have # clocking terminals across our sites."],
      ["approving manager", "approving managers", "Our timesheets are signed by # approving managers."],
      ["type of allowance", "types of allowance", "Our contracts provide for # types of allowance."],
    ],
    tasks: ["data migration", "hosting", "staff training", "testing", "payslip printing"],
  },
];

/** Each follows an option's name, and none bears on the rule of decision. */
export const ASIDES = [
  "won a regional award for customer service last year",
  "was two days late in sending its quote",
  "has recently appointed a new managing director",
  "gave the most polished presentation",
  "spent £40,000 on a new brand last spring",
  "was used by one of our competitors two years ago",
  "took a week to return our first call",
  "has been in business for more than twenty years",
];
