# Invented and model-labelled. None is about a matter in the journal, though most share words or a kind with one.
en:
  - Our choir's conductor has offered to lease us her own harpsichord for 90 a month. Should we lease it or borrow the college's for concerts?
  - The hospital where I volunteer has asked me to chair its art committee for three years. Should I accept?
  - My mother wants us to publish her wartime letters, which name living people. Should we give them to the county archive under a closure period instead?
  - Our birdwatching society keeps its sightings database private to protect nests. Should we give the university access?
  - A storm took down our garden wall. Should we rebuild it in stone for 9000 or plant a hedge?
  - Our daughter wants to be christened although we are not believers. Should we arrange it now or ask her to wait until she is sixteen?
  - Should our debating union split into a beginners' and an advanced section? The two groups block each other from speaking time.
  - I have been asked to stand for the town council in May. It would take two days a week. Should I stand?
  - Our dog-walking neighbour has built a fence a metre inside our land. Should we ask for a boundary survey or let it go?
  - My brother needs a kidney and I am a match. Should I donate?
  - Our research group's paper has an error in one table that does not change the conclusion. Should we issue a correction or retract and resubmit?
  - We are getting married next June. Should we have a wedding for 150 guests or elope and hold a small dinner?
  - Our film is finished. Should we hold it for a festival premiere in January or release it online now?
  - I play second violin and have been offered the principal viola seat. Should I switch instruments?
  - Our climbing expedition can take the north ridge in April or the easier south route in October. Which should we book?
  - We have been approved to foster and have been asked to take two siblings instead of one child. Should we say yes?
  - Our board game's second edition could drop the dice for cards, which testers like and old players hate. Should we change it?
  - I was adopted and have found my birth father's address. Should I write to him?
de:
  - Unser Chor könnte für die Konzertreise einen Flügel mieten oder mit dem Digitalklavier auftreten. Was sollen wir tun?
  - Meine Mutter möchte, dass ich ihren Mädchennamen annehme, damit er nicht ausstirbt. Soll ich es tun?
  - Ich wurde als Schöffin vorgeschlagen und müsste fünf Jahre lang ans Gericht. Soll ich das Amt annehmen?
  - Unser Imkerverein überlegt, die Völker in den Stadtwald zu verlegen, wo es mehr Tracht, aber auch Vandalismus gibt. Sollen wir umziehen?
  - Ich habe auf dem Dachboden ein Gemälde gefunden, das Raubkunst sein könnte. Soll ich die Herkunft prüfen lassen?
  - Unser Sohn will mit siebzehn allein mit dem Fahrrad ans Nordkap. Sollen wir es erlauben?
  - Unsere Theatergruppe kann ein bekanntes Stück spielen oder ein selbst geschriebenes. Was sollen wir im Herbst aufführen?
  - Ein alter Freund hat mich gebeten, sein Testament zu vollstrecken, obwohl die Erben zerstritten sind. Soll ich zusagen?
ja:
  - 町内会から消防団に入ってほしいと頼まれました。訓練は月に二回です。引き受けるべきでしょうか。
  - 先祖の墓が遠方にあります。墓じまいをして納骨堂に移すべきでしょうか。
  - 娘が将棋のプロを目指して奨励会を受けたいと言っています。受験させるべきでしょうか。
  - 趣味のバンドのボーカルが抜けます。解散するか、インストのバンドとして続けるか迷っています。
  - 祖父の日本刀が見つかりました。登録して手元に置くか、博物館に寄贈するか。
  - 卵子凍結を考えています。今年行うべきか、見送るべきか。
  - 論文の共著者に、ほとんど貢献していない教授を入れるよう求められました。応じるべきでしょうか。
  - 十年会っていない兄から和解したいと手紙が来ました。会うべきでしょうか。
