// Model-written assumptions for simulated journals. Each row says one thing in several ways; @ stands for a subject.
export const THEMES = [
  [
    "The team has enough capacity to deliver @ alongside its current work",
    "Engineers have spare capacity for @ this quarter",
    "The current team can take on @ without new hires",
    "There is enough team capacity for @",
    "We can deliver @ with the team and capacity we already have",
  ],
  [
    "Customers will accept a higher price for @",
    "A price increase on @ will not drive customers away",
    "Existing customers are willing to pay higher prices",
    "Raising prices for @ will not raise customer churn",
    "Buyers are not sensitive to the price of @",
  ],
  [
    "The vendor will deliver @ on the promised date",
    "The vendor keeps its delivery promises for @",
    "Our supplier delivers @ by the date it promised",
    "Vendor delivery dates for @ are reliable",
    "The vendor can be relied on to deliver on time",
  ],
  [
    "The data migration for @ can be finished in three months",
    "Migrating the old data will take no more than a few weeks",
    "Legacy data for @ is clean enough to migrate",
    "The migration of @ will finish without data loss",
    "Legacy records can be migrated quickly",
  ],
  [
    "Competitors will not respond to @ within a year",
    "No competitor launches a rival to @ first",
    "The main competitor is slow to respond",
    "Rivals and competitors will ignore @",
    "A competitive response to @ is unlikely this year",
  ],
  [
    "The next funding round closes before cash runs out",
    "Investors will fund @ in the next round",
    "Cash runway lasts until new funding arrives",
    "Funding for @ will be available from current investors",
    "We can raise a funding round on acceptable terms",
  ],
  [
    "Regulators will approve @ without changes",
    "Regulatory approval for @ arrives in time",
    "No new regulation will restrict @",
    "The regulator does not object to @",
    "Approval under the current regulations is a formality",
  ],
  [
    "Key senior staff will stay through @",
    "No senior employee resigns because of @",
    "Staff retention stays steady during @",
    "The key people will stay and not resign",
    "We can retain senior staff until @ is done",
  ],
  [
    "Demand for @ keeps growing at the current rate",
    "Market demand will grow next year",
    "Last year's growth in demand continues",
    "There is real market demand for @",
    "The market for @ continues to grow",
  ],
  [
    "The cost estimate for @ is accurate within 20%",
    "Costs of @ stay within the budget",
    "The budget estimate covers all hidden costs",
    "There will be no cost overrun on @",
    "The estimated budget for @ is sufficient",
  ],
  [
    "Users will adopt @ with little training",
    "Adoption of @ by users will be quick",
    "A short training is enough for users to switch",
    "Most users adopt the new workflow within a month",
    "People need no training to start using @",
  ],
  [
    "The board will keep supporting @",
    "Leadership support for @ will last",
    "The board and leadership agree on the priority of @",
    "Executives remain supportive if the board asks questions",
    "Support from the board survives a bad quarter",
  ],
];

export const SUBJECTS =
  `the billing rewrite, the Lisbon office, the mobile app, the warehouse move, the premium plan, the
  analytics platform, the partner programme, the reorganisation, the new clinic, the search service, the loyalty scheme,
  the acquisition, the rebrand, the night shift, the payments gateway, the second factory, the podcast, the help desk,
  the franchise, the cloud contract, the spring catalogue, the pilot, the solar roof, the booking system`
    .replace(/\s+/g, " ")
    .split(", ");

/** Crossed with each other, these make assumptions that belong to no theme. */
export const THINGS = `parking, insurance, latency, weather, currency, electricity, paperwork, licensing, translation,
  shipping, noise, storage, tax, rent, branding, security, tooling, documentation, travel, packaging, uptime, publicity,
  maintenance, accounting, bandwidth, zoning, childcare, commuting, inventory, encryption`.split(/,\s+/);
export const CLAIMS = [
  "# is no obstacle to @",
  "@ does not depend on #",
  "# will stay as it is today",
  "What we know about # also holds for @",
  "The question of # can wait",
  "Nobody has overlooked # in @",
];
