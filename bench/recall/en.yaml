# Invented and model-labelled. Each pair: the facts, the question, the advice, and the same matter in other words.
pairs:
  - [
      Our home-grown billing system breaks at every month end and two engineers nurse it.,
      Should we rebuild billing or buy a hosted product?,
      Trial the hosted product for one quarter.,
      "The invoicing code we wrote ourselves keeps falling over. Write it again from scratch, or pay a vendor?",
    ]
  - [
      The warehouse lease ends in September and the landlord wants 18% more rent.,
      Should we renew the lease or move to the ring road?,
      Renew for three years with a break clause.,
      "The owner of our storage depot is putting the price up when the tenancy runs out. Stay, or relocate?",
    ]
  - [
      I am a hospital doctor and a pharmaceutical firm has offered me a desk job at double the salary.,
      Should I leave clinical medicine for industry?,
      Take a year's unpaid leave and try it.,
      "A drug company wants to hire me away from the wards for far better pay. Do I stop seeing patients?",
    ]
  - [
      My mother is 84 and has fallen twice this winter while living alone.,
      Should she move into a care home or in with us?,
      Try live-in care for three months first.,
      "Mum is getting frail and can't manage by herself any more. A nursing residence, or our spare room?",
    ]
  - [
      Our Postgres database is at 80% CPU and queries time out at peak.,
      Should we shard the database or buy a larger instance?,
      Profile the slow queries and then scale up.,
      "The main SQL server is close to its limit at busy hours. Split the data across machines or get bigger hardware?",
    ]
  - [
      A venture fund offers 4 million for a quarter of the company. We are just profitable.,
      Should we take the investment or stay bootstrapped?,
      Decline and raise prices instead.,
      "We break even on our own revenue. Do we sell equity to outside investors or carry on funding ourselves?",
    ]
  - [
      Our head of sales has missed target for four quarters but the team likes him.,
      Should we dismiss him or give him another six months?,
      Replace him now with fair severance.,
      "The popular director who runs our selling keeps falling short of quota. Let him go, or one last chance?",
    ]
  - [
      We have saved a deposit and mortgage rates are at 5%.,
      Should we buy a flat now or keep renting?,
      Rent for one more year.,
      "Is it time to get on the property ladder with a home loan, or should we remain tenants?",
    ]
  - [
      Our daughter is bored at the state school and has won a half scholarship.,
      Should we send her to the private school?,
      Accept the place and review it after a year.,
      "Our girl isn't stretched in her classes. A fee-paying academy offered a bursary. Do we switch her?",
    ]
  - [
      Most users are on the free plan and only 2% convert.,
      Should we end the free tier?,
      Replace it with a thirty-day trial.,
      "Hardly anybody who signs up without paying ever upgrades. Do we drop freemium?",
    ]
  - [
      The monolith takes forty minutes to deploy and five teams block each other.,
      Should we split it into microservices?,
      Modularise first and extract one service.,
      "Releases of our single big application are slow and squads get in each other's way. Break it up into small independent pieces?",
    ]
  - [
      Our office is a third full since the pandemic.,
      Should we go fully remote or require three days on site?,
      Keep a smaller office and one shared day.,
      "Hardly anyone comes in any more. Do we close the premises and let everybody work from home, or mandate attendance?",
    ]
  - [
      A larger competitor has offered 12 million for the business.,
      Should we accept the acquisition offer?,
      Seek a second bidder before answering.,
      "A big rival wants to buy us out. Do we sell the company?",
    ]
  - [
      My knee cartilage is torn and the surgeon can operate in March.,
      Should I have surgery or try physiotherapy?,
      Do twelve weeks of physiotherapy first.,
      "Damaged meniscus. Go under the knife, or rehab exercises with a physio?",
    ]
  - [
      The bakery has queues every morning and a unit is free across town.,
      Should we open a second shop?,
      Test demand with a market stall.,
      "Our bread sells out daily. Is it time for another branch in a different neighbourhood?",
    ]
  - [
      I have a funded doctoral place in Edinburgh and a consulting offer.,
      Should I do the PhD or take the job?,
      Start the doctorate.,
      "Four more years of university research on a stipend, or go and earn as a consultant?",
    ]
  - [
      Our only supplier of circuit boards is in Shenzhen and tariffs are rising.,
      Should we add a second supplier in Mexico?,
      Qualify the Mexican plant for a fifth of the volume.,
      "We depend on one Chinese factory for our electronics, and import duties keep climbing. Do we dual-source closer to home?",
    ]
  - [
      Our iOS and Android apps are separate codebases and drift apart.,
      Should we rewrite both in Flutter?,
      Share the logic and keep native screens.,
      "Maintaining two mobile clients doubles the work. Move to one cross-platform framework?",
    ]
  - [
      A former client owes us 60000 and has ignored three reminders.,
      Should we sue or settle for half?,
      Offer a settlement with a deadline.,
      "An ex-customer won't pay a large overdue invoice. Take them to court or accept a partial payment?",
    ]
  - [
      My co-founder works two days a week and still holds half the shares.,
      Should I buy out my co-founder?,
      Agree on vesting and a staged buy-back.,
      "My business partner has checked out but owns 50% of the equity. Do I purchase his stake?",
    ]
  - [
      Our roof faces south and electricity costs us 2400 a year.,
      Should we install solar panels with a battery?,
      Install the panels without the battery.,
      "Power bills are high. Is photovoltaic generation with storage on top of the house worth it?",
    ]
  - [
      I am 58 and my pension would be a fifth lower if I stopped now.,
      Should I retire early?,
      Go part-time for three years.,
      "Can I afford to give up work before sixty and live on a reduced retirement income?",
    ]
  - [
      Our AWS bill has reached 90000 a month and the load is steady.,
      Should we leave the cloud for our own servers?,
      Move storage to a colocation site first.,
      "Amazon hosting costs are enormous for a predictable workload. Do we buy hardware and run it in a data centre?",
    ]
  - [
      A fifth of our web orders already come from Germany.,
      Should we launch in the German market?,
      Translate the shop and hire one local agent.,
      "Many buyers are in Berlin and Munich without us trying. Do we expand there properly?",
    ]
  - [
      The delivery vans are nine years old and the city is bringing in a diesel charge.,
      Should we replace the fleet with electric vans?,
      Lease three electric vans for city routes.,
      "Our ageing vehicles will soon pay an emissions levy downtown. Do we switch to battery-powered ones?",
    ]
  - [
      Competitors have begun to copy our SDK and developers ask for the code.,
      Should we release the core library as open source?,
      Open the SDK under Apache and keep the server closed.,
      "Do we publish our toolkit on GitHub under a permissive licence or keep it proprietary?",
    ]
  - [
      My wife has been offered a post in Singapore and our children are 9 and 12.,
      Should the family move abroad for three years?,
      Go and let the house.,
      "My spouse could transfer to Asia. Do we uproot the kids and become expats?",
    ]
  - [
      Staff have asked for a four-day week at full pay.,
      Should we adopt a four-day week?,
      Pilot it in two teams for six months.,
      "Employees want Fridays off without a salary cut. Do we shorten working hours?",
    ]
  - [
      We have not raised prices in five years and margins have halved.,
      Should we raise prices by 15%?,
      Raise them for new customers first.,
      "Our rates have been frozen for ages while costs ate the profit. Do we charge more?",
    ]
  - [
      Our name is often confused with a larger firm's and they have sent a trademark letter.,
      Should we rebrand or fight the claim?,
      Rebrand within nine months.,
      "Another company's lawyers say that what we are called infringes their mark. Rename ourselves or contest it?",
    ]
  - [
      Support tickets wait three days and an agency in Manila quotes half our cost.,
      Should we outsource customer support?,
      Outsource nights only.,
      "Our helpdesk is swamped. Do we hand it to an offshore call centre in the Philippines?",
    ]
  - [
      I inherited 80000 and owe 140000 on the house.,
      Should I pay down the mortgage or invest in index funds?,
      Split it evenly.,
      "My late aunt left me a lump sum. Clear part of the home loan or put it in the stock market?",
    ]
  - [
      Milk prices are below our costs and the herd is 120 cows.,
      Should the farm convert to organic?,
      Convert once a buyer has signed.,
      "Our dairy loses money on every litre. Do we get certified and go without pesticides and artificial fertiliser?",
    ]
  - [
      A publisher offers a 5000 advance for my novel and wants all rights.,
      Should I sign or self-publish?,
      Sign if audio rights stay with you.,
      "I've had a small traditional deal for my book. Take it or bring it out myself on Kindle?",
    ]
  - [
      An audit found that customer passwords were exposed for a week with no sign of misuse.,
      Should we disclose the breach publicly?,
      Notify customers and the regulator at once.,
      "Login credentials leaked briefly and nobody seems to have exploited it. Do we tell users about the security incident?",
    ]
  - [
      Our best engineer has an outside offer 30% above her pay.,
      Should we make a counteroffer?,
      Match it and review the whole pay band.,
      "A star developer is being poached with a much higher salary. Do we try to keep her with a raise?",
    ]
  - [
      The charity has reserves for five months and a betting firm offers a large donation.,
      Should we accept the gambling company's money?,
      Decline the gift.,
      "Our non-profit is short of cash and a bookmaker wants to sponsor us. Is it right to take it?",
    ]
  - [
      Our dog is twelve and has a tumour. Chemotherapy costs 6000.,
      Should we treat him or choose palliative care?,
      Choose comfort care.,
      "The vet found cancer in our old labrador. Expensive treatment, or just keep him comfortable?",
    ]
  - [
      Our largest customer wants a bespoke on-premises version and is 40% of revenue.,
      Should we build the custom version?,
      Build it only if they pay for its upkeep.,
      "The account we depend on most demands a tailored self-hosted edition. Do we agree?",
    ]
  - [
      The restaurant loses money at lunch and delivery apps take 30%.,
      Should we leave the delivery platforms?,
      Stay on one and push direct orders.,
      "Deliveroo and Uber Eats commissions wipe out our kitchen's margin on takeaways. Do we quit them?",
    ]
# Each of these is put into two of the forms, which makes 160 other decisions.
subjects:
  [
    the payroll software,
    the annual conference,
    the staff canteen,
    the company podcast,
    the loyalty scheme,
    the graduate programme,
    the printed catalogue,
    the showroom,
    the night shift,
    the cleaning contract,
    the liability insurance,
    the accounting firm,
    the forklift trucks,
    the search feature,
    the analytics dashboard,
    the design system,
    the test suite,
    the data pipeline,
    the email newsletter,
    the affiliate programme,
    the trade fair stand,
    the radio advertising,
    the gift cards,
    the returns policy,
    the packaging line,
    the cold store,
    the security cameras,
    the phone system,
    the bonus scheme,
    the share option plan,
    the mentoring scheme,
    the summer internships,
    the advisory board,
    the patent portfolio,
    the bank overdraft,
    the currency hedge,
    the holiday cottage,
    the family car,
    the gas boiler,
    the kitchen extension,
    the allotment,
    the piano lessons,
    the gym membership,
    the sailing boat,
    the nanny,
    the dental plan,
    the life insurance,
    the student loan,
    the evening degree,
    the marathon training,
    the church hall,
    the youth club,
    the library van,
    the village festival,
    the football pitch,
    the museum shop,
    the recording studio,
    the translation agency,
    the recruitment agency,
    the chat assistant,
    the desktop client,
    the public API,
    the backup service,
    the wiki,
    the status page,
    the build servers,
    the reseller network,
    the wholesale channel,
    the Paris branch,
    the repair workshop,
    the orchard,
    the irrigation pumps,
    the grain silo,
    the wine list,
    the hotel spa,
    the booking website,
    the X-ray machine,
    the weekend clinic,
    the school bus,
    the tutoring service,
  ]
forms:
  - [
      The cost of X has risen by a third in two years and few people make use of it.,
      Should we keep X or give it up?,
      Keep X for six months and count who uses it.,
    ]
  - [
      We have had many complaints about X and a rival offer is on the table.,
      Should we replace X this year?,
      Get two more quotes before replacing X.,
    ]
  - [
      Demand for X is growing faster than we planned and money is short.,
      Should we borrow to expand X?,
      Expand X in stages from savings.,
    ]
  - [
      The person who looks after X is leaving in the spring.,
      Should we hire someone for X or hand it to an outside firm?,
      Hire a part-time successor for X.,
    ]
  - [
      The agreement for X runs out soon and the new terms are worse.,
      Should we sign again for X or look elsewhere?,
      Negotiate a shorter term for X.,
    ]
  - [
      A neighbour has proposed to share X with us and split the bills.,
      Should we share X or stay independent?,
      Try sharing X under a written agreement.,
    ]
  - [
      New rules mean that X needs expensive changes by next summer.,
      Should we pay to bring X up to standard?,
      Make only the required changes to X.,
    ]
  - [
      We have put off work on X three times and the family and staff disagree about it.,
      Should we start on X now or wait a year?,
      Set a budget for X and start small.,
    ]
# The same 40 matters, in order, told anew but calling things by their names. Written after the pairs were first measured.
retold:
  - Month end went wrong again. Is it finally time to replace our own billing code with something we pay for?
  - The landlord has come back with new terms for the warehouse. Sign or look for other premises?
  - Pharma recruiters called again. After twelve years as a doctor, do I go?
  - Mother had another fall. How much longer can she stay at home without care?
  - Postgres is struggling under load again. Is sharding overdue?
  - Another investor is keen. Raise a round this time, or keep bootstrapping?
  - Sales are still under target. Do I need a new person to lead that team?
  - Rates have dropped a little. Take out a mortgage, or go on as renters?
  - Is private schooling worth the fees for our daughter?
  - Free users cost us more than they bring. Make everybody pay?
  - Deployments are slower than ever. Do we start carving services out of the monolith?
  - Should we give up the office altogether and work remotely?
  - We have been approached about being acquired. Sell or carry on?
  - My knee still hurts. Is an operation the answer?
  - A vacant shop has come up that would suit another bakery. Take it?
  - Is a PhD a better use of my twenties than becoming a consultant?
  - With more tariffs coming, is it too risky to get every board from one factory?
  - Could one Flutter codebase serve both phones better than what we have?
  - The client still hasn't paid what is owed. Lawsuit or settlement?
  - The other founder barely turns up. What do I do about his shareholding?
  - Would solar on the roof pay for itself?
  - Is early retirement affordable on my pension?
  - Cloud spending is out of hand. Run our own machines?
  - Is Germany the right country to expand into next?
  - Our diesel vans are worn out. Go electric?
  - Would open-sourcing the SDK win us more than it gives away?
  - The Singapore posting is on again. Do we take the children?
  - Could the company work four days and pay the same?
  - Margins are thin. Is a price rise wise this spring?
  - The trademark dispute is dragging on. Give in and change our name?
  - Would outsourcing clear our ticket backlog without upsetting people?
  - What is best for my inheritance, overpaying the mortgage or investing it?
  - Would going organic make the herd profitable?
  - Traditional publishing or going it alone with the novel?
  - Must we tell people that their passwords might have been seen?
  - A key engineer is about to resign for more money. Counter or wish her well?
  - Can a charity take donations that come from gambling?
  - Is chemo fair on an old dog?
  - Our biggest customer is pushing for customisation again. Give way?
  - Are the delivery apps still worth their commission to a small restaurant?
