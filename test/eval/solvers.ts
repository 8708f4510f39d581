// These read only what a model is shown, and share no code with the generators.

const num = (text) => Number(text.replaceAll(",", ""));
const N = "([\\d,]+(?:\\.\\d+)?)";
const find = (text, pattern) => new RegExp(pattern.replaceAll("#", N)).exec(text)?.slice(1);
const figures = (text, pattern) => find(text, pattern)?.map(num);
const total = (values) => values.reduce((a, b) => a + b, 0);

function buyerIn(papers) {
  const text = (name) => papers.find((paper) => paper.name === name)?.text ?? "";
  const [forecast, policy, finance] = ["September forecast", "Purchasing policy", "Note from Finance"].map(text);
  const [header, , ...rows] = forecast.match(/^\|.*\|$/gm).map((row) => row.slice(2, -2).split(" | "));
  const periods = rows.map(([period]) => period);
  const sites = header.slice(1).map((name, index) => ({
    name,
    units: rows.map((row) => num(row[index + 1])),
    state: find(forecast, `${name} ([a-z][^.]*)\\.`)[0],
    change: { by: 0, from: 0 },
    until: periods.length,
  }));
  const site = (name) => sites.find((site) => site.name === name);
  let [limit] = figures(policy, "no more than #");
  const minutes = papers.filter(({ name }) => name.startsWith("Minutes of "));
  minutes.sort((a, b) => Date.parse(a.name.slice(11)) - Date.parse(b.name.slice(11)));
  for (const item of minutes.flatMap(({ text }) => text.split("\n"))) {
    if (!/agreed|approved|carried/i.test(item)) continue;
    limit = figures(item, "we accept is now #")?.[0] ?? limit;
    const [name, by, way, from] = find(item, "(\\w+) at # .* (above|below) .* from (.*) onwards") ?? [];
    if (name) site(name).change = { by: num(by) * (way === "above" ? 1 : -1), from: periods.indexOf(from) };
    const [when, eased] = find(item, "from the start of (.*), (\\w+) ") ?? [];
    if (when) site(eased).until = periods.indexOf(when);
  }
  for (const site of sites) site.units = site.units.map((n, at) => n + (at >= site.change.from ? site.change.by : 0));
  return { sites, periods, limit, policy, finance, mails: text("E-mails to Purchasing").split("\n\n").reverse() };
}

function offerOf(firm, quote, { sites, periods, limit, policy, finance, mails }) {
  let [price] = figures(quote, "Unit rate: £#");
  let [time] = figures(quote, "Whatever the quotation says.* is # ") ?? figures(quote, "Committed .*: #");
  let cost = 3 * figures(quote, "Annual .*: £#")[0] + figures(quote, "One-off .*: £#")[0];
  for (const mail of mails.filter((mail) => mail.includes(firm))) {
    price = figures(mail, "unit rate is now £#")?.[0] ?? price;
    time = figures(mail, "becomes #")?.[0] ?? time;
    const addOn = figures(mail, "at £# a year.* down to #");
    if (addOn && time > limit) [cost, time] = [cost + 3 * addOn[0], addOn[1]];
    const [credit, condition] = find(mail, "credit of £# .* provided that (.*)\\.") ?? [];
    const signing = Date.parse(find(finance, "signed on (.*?),")[0]);
    const isMet =
      (condition?.startsWith("you sign by") && signing <= Date.parse(condition.slice(12))) ||
      (condition?.includes("direct debit") && finance.includes("allows direct")) ||
      (condition?.includes("advertising") && policy.includes("may use our name"));
    if (isMet) cost -= num(credit);
  }
  cost -= figures(finance, `paid ${firm} £# .* comes off`)?.[0] ?? 0;
  cost += figures(quote, "(?:by expiry or otherwise|last month of the term), the Customer pays £#")?.[0] ?? 0;
  if (policy.includes("We need")) cost += 36 * (figures(quote, "pays £# a month")?.[0] ?? 0);
  const [off, days] = figures(quote, "reduced by #% .* within # days") ?? [0, 0];
  if (figures(finance, "invoice # days")[0] <= days) price *= 1 - off / 100;

  const [surcharge, state] = find(quote, "A flat £#, .* while it (.*)\\.") ?? [];
  for (const site of sites.filter((site) => site.state === state)) {
    cost += num(surcharge) * total(site.units.slice(0, site.until));
  }
  const [index, points, cap] = find(quote, "rises by the (.*) for the year .* plus # .* more than #%") ?? [];
  const [least, leastShare] = figures(quote, "fewer than # .* charged at #%") ?? [0, 0];
  const [peakShare] = figures(quote, "busiest .* charged at #%") ?? [0];
  const [first, less] = figures(quote, "beyond the first # are charged at #%") ?? [Infinity, 0];
  const [threshold, back] = figures(quote, "at least # .* credits £#") ?? [0, 0];
  const taken = periods.map((_, at) => total(sites.map(({ units }) => units[at])));
  let peak = 0;
  for (const year of [0, 1, 2]) {
    const own = taken.slice((year * taken.length) / 3, ((year + 1) * taken.length) / 3);
    if (index && year > 0) {
      price *= 1 + Math.min(num(cap), figures(finance, `${index} at #% for \\d+ and #%`)[year - 1] + num(points)) / 100;
    }
    for (const units of own) {
      cost += units > first ? first * price + (units - first) * price * (1 - less / 100) : units * price;
      if (units < least) cost += ((least - units) * price * leastShare) / 100;
      if (units < peak) cost += ((peak - units) * price * peakShare) / 100;
      peak = Math.max(peak, units);
    }
    if (total(own) >= threshold) cost -= back * total(own);
  }
  return { option: firm, cost, allowed: time <= limit };
}

export function solveDossier({ options, papers }) {
  const buyer = buyerIn(papers);
  return options.map((firm) => offerOf(firm, papers.find(({ name }) => name.endsWith(firm)).text, buyer));
}

export function solveMeeting({ question, options }, facts) {
  const known = facts.join("\n");
  const numberOf = (thing) => {
    const stem = thing
      .replace("speaker's", "speakers'")
      .replace(/^type /, "types ")
      .replace(/f$/, "");
    return figures(known, `(?<!more than |\\d)(\\d+) ${stem}`)?.[0];
  };
  const isBarred = (firm) => known.includes(`${firm} was put on`);
  return options.map((option) => {
    let [cost] = figures(question, `${option}, £#`);
    let allowed = true;
    for (const fact of facts.filter((fact) => fact.startsWith(option))) {
      cost += figures(fact, "will bill £#")?.[0] ?? 0;
      cost -= figures(fact, "agreed to take £#")?.[0] ?? 0;
      const [listed, service] = find(fact, "lists a charge of £# .* for (.*),") ?? [];
      if (listed && !known.includes(`waive its listed charge for ${service}`)) cost += num(listed);
      const [helper] = find(fact, "bring in (.*?),") ?? [];
      const [each, thing] =
        find(fact, "charges £# .* each (.*)\\.") ?? find(known, `${helper} bills £# for each (.*) that`) ?? [];
      if (each) cost += num(each) * (numberOf(thing) ?? 0);
      const [way, amount, bar, things] = find(fact, "(adds|takes) £# .* more than # (.*)\\.") ?? [];
      if (way && numberOf(things) > num(bar)) cost += num(amount) * (way === "adds" ? 1 : -1);
      const [firm] = find(fact, "would hand .* to (.*?),") ?? [];
      if (firm && (isBarred(firm) || isBarred(find(known, `${firm} is owned by (.*)\\.`)?.[0]))) allowed = false;
    }
    return { option, cost, allowed };
  });
}

export const ranked = (values) => values.filter(({ allowed }) => allowed).toSorted((a, b) => a.cost - b.cost);
