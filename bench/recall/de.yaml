# Invented and model-labelled, in the same form as en.yaml.
pairs:
  - [
      Unser selbst gebautes Abrechnungssystem fällt an jedem Monatsende aus.,
      Sollen wir die Abrechnung neu bauen oder ein fertiges Produkt kaufen?,
      Das fertige Produkt ein Quartal lang erproben.,
      "Die Eigenentwicklung, mit der wir Rechnungen stellen, streikt ständig. Von vorn programmieren oder einen Anbieter bezahlen?",
    ]
  - [
      Der Mietvertrag für die Lagerhalle endet im September und der Vermieter will 18 % mehr.,
      Sollen wir verlängern oder an die Umgehungsstraße ziehen?,
      Um drei Jahre mit Sonderkündigungsrecht verlängern.,
      "Der Eigentümer unseres Depots erhöht die Miete, sobald die Laufzeit um ist. Bleiben oder den Standort wechseln?",
    ]
  - [
      Ich bin Klinikärztin und ein Pharmakonzern bietet mir das doppelte Gehalt.,
      Soll ich die Medizin für die Industrie verlassen?,
      Ein Jahr unbezahlten Urlaub nehmen und es ausprobieren.,
      "Ein Arzneimittelhersteller will mich aus dem Krankenhaus abwerben und zahlt viel besser. Gebe ich die Patienten auf?",
    ]
  - [
      Meine Mutter ist 84 und im Winter zweimal allein zu Hause gestürzt.,
      Soll sie ins Pflegeheim oder zu uns ziehen?,
      Erst drei Monate eine Betreuungskraft erproben.,
      "Mama wird gebrechlich und kommt ohne Hilfe nicht mehr zurecht. Seniorenresidenz oder unser Gästezimmer?",
    ]
  - [
      Unsere Postgres-Datenbank läuft bei 80 % CPU und Abfragen brechen ab.,
      Sollen wir die Datenbank aufteilen oder eine größere Instanz kaufen?,
      Langsame Abfragen untersuchen und dann aufrüsten.,
      "Der zentrale SQL-Server ist zu Stoßzeiten am Limit. Die Daten auf mehrere Maschinen verteilen oder stärkere Hardware?",
    ]
  - [
      Ein Wagniskapitalfonds bietet 4 Millionen für ein Viertel der Firma. Wir sind knapp profitabel.,
      Sollen wir die Beteiligung annehmen oder unabhängig bleiben?,
      Ablehnen und stattdessen die Preise anheben.,
      "Wir tragen uns gerade selbst. Geben wir Anteile an Investoren ab oder wachsen wir ohne fremdes Kapital?",
    ]
  - [
      Unser Vertriebsleiter verfehlt seit vier Quartalen seine Ziele und ist im Team beliebt.,
      Sollen wir ihn entlassen oder ihm sechs Monate geben?,
      Sich jetzt mit fairer Abfindung trennen.,
      "Der allseits geschätzte Verkaufschef bleibt dauernd unter den Vorgaben. Kündigen oder eine letzte Chance?",
    ]
  - [
      Wir haben Eigenkapital gespart und die Bauzinsen liegen bei 4 %.,
      Sollen wir jetzt eine Wohnung kaufen oder weiter mieten?,
      Noch ein Jahr zur Miete wohnen.,
      "Ist es Zeit für eine eigene Immobilie auf Kredit oder bleiben wir Mieter?",
    ]
  - [
      Unsere Tochter langweilt sich am Gymnasium und hat ein halbes Stipendium bekommen.,
      Sollen wir sie auf die Privatschule schicken?,
      Den Platz annehmen und nach einem Jahr prüfen.,
      "Unser Mädchen ist im Unterricht unterfordert. Ein Internat erlässt einen Teil des Schulgelds. Soll sie wechseln?",
    ]
  - [
      Die meisten Nutzer haben den kostenlosen Tarif und nur 2 % zahlen später.,
      Sollen wir den kostenlosen Tarif abschaffen?,
      Durch eine Testphase von dreißig Tagen ersetzen.,
      "Kaum jemand, der sich gratis anmeldet, wird je zahlender Kunde. Streichen wir Freemium?",
    ]
  - [
      Das Deployment des Monolithen dauert vierzig Minuten und fünf Teams blockieren einander.,
      Sollen wir ihn in Microservices zerlegen?,
      Erst modularisieren und einen Dienst herauslösen.,
      "Releases unserer einen großen Anwendung sind zäh und die Gruppen stehen sich im Weg. In kleine unabhängige Dienste aufspalten?",
    ]
  - [
      Unser Büro ist seit der Pandemie nur zu einem Drittel besetzt.,
      Sollen wir ganz remote arbeiten oder drei Präsenztage verlangen?,
      Ein kleineres Büro und einen gemeinsamen Tag behalten.,
      "Es kommt kaum noch jemand rein. Geben wir die Räume auf und alle machen Homeoffice, oder führen wir Anwesenheitspflicht ein?",
    ]
  - [
      Ein größerer Wettbewerber bietet 12 Millionen für das Unternehmen.,
      Sollen wir das Übernahmeangebot annehmen?,
      Vor der Antwort einen zweiten Bieter suchen.,
      "Ein mächtiger Konkurrent will uns schlucken. Verkaufen wir die Firma?",
    ]
  - [
      Mein Knieknorpel ist gerissen und der Chirurg hätte im März einen Termin.,
      Soll ich mich operieren lassen oder Physiotherapie versuchen?,
      Zuerst zwölf Wochen Physiotherapie.,
      "Meniskusschaden am Knie. Unters Messer oder Krankengymnastik?",
    ]
  - [
      Vor der Bäckerei steht jeden Morgen eine Schlange und am anderen Ende der Stadt ist ein Laden frei.,
      Sollen wir ein zweites Geschäft eröffnen?,
      Die Nachfrage mit einem Marktstand testen.,
      "Unser Brot ist täglich ausverkauft. Ist es Zeit für eine weitere Filiale in einem anderen Stadtteil?",
    ]
  - [
      Ich habe eine finanzierte Promotionsstelle in Leipzig und ein Angebot einer Beratung.,
      Soll ich promovieren oder die Stelle antreten?,
      Die Promotion beginnen.,
      "Noch vier Jahre an der Uni für den Doktortitel forschen oder als Berater Geld verdienen?",
    ]
  - [
      Unser einziger Lieferant für Leiterplatten sitzt in Shenzhen und die Zölle steigen.,
      Sollen wir einen zweiten Lieferanten in Polen aufbauen?,
      Das polnische Werk für ein Fünftel der Menge qualifizieren.,
      "Bei Platinen hängen wir von einer chinesischen Fabrik ab und Einfuhrabgaben werden teurer. Brauchen wir eine weitere Bezugsquelle in der Nähe?",
    ]
  - [
      Unsere Apps für iOS und Android haben getrennten Code und laufen auseinander.,
      Sollen wir beide in Flutter neu schreiben?,
      Die Logik teilen und native Oberflächen behalten.,
      "Zwei mobile Clients zu pflegen verdoppelt den Aufwand. Auf ein plattformübergreifendes Framework umsteigen?",
    ]
  - [
      Ein früherer Kunde schuldet uns 60000 Euro und ignoriert drei Mahnungen.,
      Sollen wir klagen oder uns auf die Hälfte vergleichen?,
      Einen Vergleich mit Frist anbieten.,
      "Ein ehemaliger Auftraggeber begleicht eine hohe Rechnung nicht. Vor Gericht ziehen oder eine Teilzahlung akzeptieren?",
    ]
  - [
      Mein Mitgründer arbeitet zwei Tage die Woche und hält die Hälfte der Anteile.,
      Soll ich meinen Mitgründer auszahlen?,
      Vesting und einen gestaffelten Rückkauf vereinbaren.,
      "Mein Geschäftspartner hat innerlich gekündigt, besitzt aber 50 % der GmbH. Kaufe ich ihn heraus?",
    ]
  - [
      Unser Dach zeigt nach Süden und Strom kostet uns 2400 Euro im Jahr.,
      Sollen wir Solarmodule mit Batterie installieren?,
      Die Module ohne Batterie installieren.,
      "Die Energierechnung ist hoch. Lohnt sich Photovoltaik mit Speicher auf dem Haus?",
    ]
  - [
      Ich bin 60 und meine Rente wäre ein Fünftel niedriger wenn ich jetzt aufhöre.,
      Soll ich vorzeitig in Rente gehen?,
      Drei Jahre in Teilzeit arbeiten.,
      "Kann ich mir den frühen Ruhestand trotz Abschlägen leisten?",
    ]
  - [
      Unsere AWS-Rechnung liegt bei 90000 im Monat und die Last ist gleichmäßig.,
      Sollen wir die Cloud für eigene Server verlassen?,
      Zuerst den Speicher in ein Colocation-Zentrum verlegen.,
      "Das Hosting bei Amazon ist für eine planbare Auslastung irre teuer. Hardware anschaffen und ins Rechenzentrum stellen?",
    ]
  - [
      Ein Fünftel unserer Onlinebestellungen kommt schon aus Frankreich.,
      Sollen wir in den französischen Markt eintreten?,
      Den Shop übersetzen und einen Vertreter einstellen.,
      "Viele Käufer sitzen in Paris und Lyon, ohne dass wir werben. Expandieren wir richtig dorthin?",
    ]
  - [
      Die Lieferwagen sind neun Jahre alt und die Stadt plant eine Dieselabgabe.,
      Sollen wir die Flotte durch Elektrotransporter ersetzen?,
      Drei Elektrotransporter für die Innenstadt leasen.,
      "Unser betagter Fuhrpark muss in der Umweltzone bald Gebühren zahlen. Auf batteriebetriebene Fahrzeuge umstellen?",
    ]
  - [
      Wettbewerber kopieren unser SDK und Entwickler fragen nach dem Quelltext.,
      Sollen wir die Kernbibliothek als Open Source freigeben?,
      Das SDK unter Apache öffnen und den Server geschlossen halten.,
      "Veröffentlichen wir unseren Quellcode auf GitHub unter freier Lizenz oder bleibt er proprietär?",
    ]
  - [
      Meiner Frau wurde eine Stelle in Singapur angeboten und die Kinder sind 9 und 12.,
      Soll die Familie für drei Jahre ins Ausland ziehen?,
      Gehen und das Haus vermieten.,
      "Meine Partnerin könnte nach Asien versetzt werden. Reißen wir Sohn und Tochter aus ihrem Umfeld und wandern auf Zeit aus?",
    ]
  - [
      Die Belegschaft wünscht eine Viertagewoche bei vollem Lohn.,
      Sollen wir die Viertagewoche einführen?,
      Ein halbes Jahr in zwei Teams erproben.,
      "Die Mitarbeiter wollen freitags frei ohne Gehaltseinbußen. Verkürzen wir die Wochenarbeitszeit?",
    ]
  - [
      Wir haben die Preise seit fünf Jahren nicht erhöht und die Marge hat sich halbiert.,
      Sollen wir die Preise um 15 % erhöhen?,
      Zuerst für Neukunden erhöhen.,
      "Unsere Sätze sind ewig eingefroren, während die Kosten den Gewinn auffressen. Sollen wir teurer werden?",
    ]
  - [
      Unser Name wird mit dem eines Konzerns verwechselt und der hat uns wegen der Marke abgemahnt.,
      Sollen wir uns umbenennen oder uns wehren?,
      Binnen neun Monaten umbenennen.,
      "Anwälte einer anderen Firma sehen in unserer Bezeichnung eine Markenrechtsverletzung. Rebranding oder Rechtsstreit?",
    ]
  - [
      Supportanfragen warten drei Tage und eine Agentur in Sofia verlangt die Hälfte unserer Kosten.,
      Sollen wir den Kundendienst auslagern?,
      Nur die Nächte auslagern.,
      "Unsere Hotline ist überlastet. Geben wir sie an ein externes Callcenter in Bulgarien?",
    ]
  - [
      Ich habe 80000 Euro geerbt und noch 140000 Schulden auf dem Haus.,
      Soll ich das Darlehen tilgen oder in Indexfonds anlegen?,
      Je zur Hälfte aufteilen.,
      "Meine verstorbene Tante hat mir Geld hinterlassen. Sondertilgung beim Baukredit oder an die Börse damit?",
    ]
  - [
      Der Milchpreis liegt unter unseren Kosten und wir halten 120 Kühe.,
      Soll der Hof auf Bio umstellen?,
      Umstellen sobald eine Molkerei unterschrieben hat.,
      "Unser Milchviehbetrieb zahlt bei jedem Liter drauf. Wechseln wir zur ökologischen Landwirtschaft?",
    ]
  - [
      Ein Verlag bietet 5000 Euro Vorschuss für meinen Roman und will alle Rechte.,
      Soll ich unterschreiben oder selbst veröffentlichen?,
      Unterschreiben wenn die Hörbuchrechte bleiben.,
      "Für mein Buch liegt ein kleiner klassischer Vertrag vor. Annehmen oder Selfpublishing bei Kindle?",
    ]
  - [
      Eine Prüfung ergab dass Kundenpasswörter eine Woche offen lagen. Missbrauch ist nicht erkennbar.,
      Sollen wir die Datenpanne öffentlich machen?,
      Kunden und Aufsicht sofort benachrichtigen.,
      "Zugangsdaten waren kurz einsehbar und wohl niemand hat es ausgenutzt. Informieren wir die Nutzer über den Sicherheitsvorfall?",
    ]
  - [
      Unsere beste Ingenieurin hat ein fremdes Angebot mit 30 % mehr Gehalt.,
      Sollen wir ein Gegenangebot machen?,
      Gleichziehen und das ganze Gehaltsband prüfen.,
      "Eine Spitzenentwicklerin wird mit deutlich höherer Bezahlung abgeworben. Versuchen wir, sie mit einer Gehaltserhöhung zu halten?",
    ]
  - [
      Der Verein hat Rücklagen für fünf Monate und ein Wettanbieter bietet eine große Spende.,
      Sollen wir das Geld aus dem Glücksspiel annehmen?,
      Die Spende ablehnen.,
      "Unsere gemeinnützige Organisation ist klamm und eine Firma für Sportwetten will uns sponsern. Dürfen wir zugreifen?",
    ]
  - [
      Unser Hund ist zwölf und hat einen Tumor. Die Chemotherapie kostet 6000 Euro.,
      Sollen wir ihn behandeln lassen oder nur Schmerzen lindern?,
      Die Schmerzen lindern.,
      "Der Tierarzt hat bei unserem alten Labrador Krebs gefunden. Teure Therapie oder palliativ begleiten?",
    ]
  - [
      Unser größter Kunde bringt 40 % des Umsatzes und will eine Sonderversion für sein Rechenzentrum.,
      Sollen wir die Sonderversion bauen?,
      Nur bauen wenn er die Pflege bezahlt.,
      "Der Hauptabnehmer, von dem wir abhängen, fordert eine maßgeschneiderte Ausgabe zum Selbstbetrieb. Sagen wir zu?",
    ]
  - [
      Das Restaurant macht mittags Verlust und die Liefer-Apps nehmen 30 %.,
      Sollen wir die Lieferplattformen verlassen?,
      Bei einer bleiben und Direktbestellungen fördern.,
      "Die Provisionen von Lieferando und Wolt fressen die Marge unserer Küche. Steigen wir dort aus?",
    ]
subjects:
  [
    die Lohnsoftware,
    die Jahrestagung,
    die Kantine,
    den Firmenpodcast,
    das Treueprogramm,
    das Traineeprogramm,
    den gedruckten Katalog,
    den Ausstellungsraum,
    die Nachtschicht,
    den Reinigungsdienst,
    die Haftpflichtversicherung,
    die Steuerkanzlei,
    die Gabelstapler,
    die Suchfunktion,
    das Analyse-Dashboard,
    das Designsystem,
    die Testumgebung,
    die Datenpipeline,
    den Newsletter,
    das Partnerprogramm,
    den Messestand,
    die Radiowerbung,
    die Gutscheinkarten,
    die Rücknahmeregel,
    die Verpackungsanlage,
    das Kühlhaus,
    die Überwachungskameras,
    die Telefonanlage,
    das Bonusmodell,
    die Mitarbeiterbeteiligung,
    das Mentoring,
    die Sommerpraktika,
    den Beirat,
    die Patente,
    den Kontokorrentkredit,
    die Währungsabsicherung,
    das Ferienhaus,
    das Familienauto,
    die Gasheizung,
    den Küchenanbau,
    den Schrebergarten,
    den Klavierunterricht,
    das Fitnessstudio,
    das Segelboot,
    die Tagesmutter,
    die Zahnzusatzversicherung,
    die Lebensversicherung,
    den Studienkredit,
    das Abendstudium,
    das Marathontraining,
    den Gemeindesaal,
    den Jugendtreff,
    den Bücherbus,
    das Dorffest,
    den Fußballplatz,
    den Museumsladen,
    das Tonstudio,
    das Übersetzungsbüro,
    die Personalvermittlung,
    den Chatassistenten,
    den Desktop-Client,
    die öffentliche Schnittstelle,
    die Datensicherung,
    das Wiki,
    die Statusseite,
    die Build-Server,
    das Händlernetz,
    den Großhandel,
    die Wiener Niederlassung,
    die Reparaturwerkstatt,
    die Obstwiese,
    die Bewässerungspumpen,
    das Getreidesilo,
    die Weinkarte,
    den Wellnessbereich,
    die Buchungsseite,
    das Röntgengerät,
    die Wochenendsprechstunde,
    den Schulbus,
    die Nachhilfe,
  ]
forms:
  - [
      Die Kosten für X sind in zwei Jahren um ein Drittel gestiegen und der Nutzen ist gering.,
      Sollen wir X behalten oder aufgeben?,
      X sechs Monate behalten und die Nutzung zählen.,
    ]
  - [
      Über X gibt es viele Beschwerden und ein anderes Angebot liegt vor.,
      Sollen wir X dieses Jahr ersetzen?,
      Für X zwei weitere Angebote einholen.,
    ]
  - [
      Der Bedarf wächst schneller als für X geplant und das Geld ist knapp.,
      Sollen wir einen Kredit aufnehmen um X auszubauen?,
      X schrittweise aus Rücklagen ausbauen.,
    ]
  - [
      Die Person die sich um X kümmert geht im Frühjahr.,
      Sollen wir für X jemanden einstellen oder eine Firma beauftragen?,
      Für X eine Nachfolge in Teilzeit suchen.,
    ]
  - [
      Die Vereinbarung über X läuft bald aus und die neuen Bedingungen sind schlechter.,
      Sollen wir für X wieder unterschreiben oder uns umsehen?,
      Für X eine kürzere Laufzeit aushandeln.,
    ]
  - [
      Ein Nachbar schlägt vor X gemeinsam zu nutzen und die Rechnungen zu teilen.,
      Sollen wir X teilen oder eigenständig bleiben?,
      X mit schriftlicher Abmachung probeweise teilen.,
    ]
  - [
      Neue Vorschriften verlangen für X bis zum Sommer teure Änderungen.,
      Sollen wir X nachrüsten?,
      Für X nur das Vorgeschriebene ändern.,
    ]
  - [
      Wir haben die Entscheidung über X dreimal verschoben und Familie und Mitarbeiter sind uneins.,
      Sollen wir X jetzt angehen oder ein Jahr warten?,
      Für X ein Budget festlegen und klein anfangen.,
    ]
retold:
  - Der Monatsabschluss ging wieder schief. Ersetzen wir die eigene Abrechnungssoftware durch eine gekaufte?
  - Der Vermieter hat neue Konditionen für das Lager geschickt. Unterschreiben oder etwas anderes suchen?
  - Die Pharmabranche hat wieder angerufen. Gehe ich nach zwölf Jahren als Ärztin?
  - Mutter ist erneut gefallen. Wie lange geht es noch ohne Pflege daheim?
  - Postgres ächzt wieder unter der Last. Ist Sharding überfällig?
  - Ein weiterer Investor möchte sich beteiligen. Diesmal Wagniskapital aufnehmen?
  - Der Vertrieb liegt weiter unter Ziel. Braucht er eine neue Leitung?
  - Die Zinsen sind etwas gesunken. Eine Eigentumswohnung finanzieren oder Mieter bleiben?
  - Ist eine private Schule für unsere Tochter das Geld wert?
  - Wer uns kostenlos nutzt, kostet mehr, als er bringt. Sollen alle bezahlen?
  - Das Ausrollen dauert länger denn je. Schneiden wir Services aus dem Monolith heraus?
  - Geben wir die Büroräume ganz auf und arbeiten von zu Hause?
  - Man hat uns wegen einer Übernahme angesprochen. Verkaufen oder weitermachen?
  - Das Knie tut immer noch weh. Hilft nur eine Operation?
  - Ein leeres Ladenlokal würde sich für eine weitere Backstube unserer Bäckerei eignen. Zugreifen?
  - Bringt mir eine Promotion mehr als der Einstieg in die Unternehmensberatung?
  - Ist es bei neuen Zöllen zu riskant, jede Leiterplatte aus einem Werk zu beziehen?
  - Wäre eine gemeinsame Codebasis mit Flutter für beide Handys besser?
  - Der Kunde hat seine Schulden trotz Mahnung nicht bezahlt. Klage oder Vergleich?
  - Der andere Gründer lässt sich kaum blicken. Was mache ich mit seinem Anteil?
  - Würde sich eine Solaranlage auf dem Dach rechnen?
  - Reicht das Geld für eine Frührente?
  - Die Cloudkosten laufen aus dem Ruder. Betreiben wir die Maschinen selbst?
  - Ist Frankreich das richtige Land für die nächste Expansion?
  - Unsere Dieseltransporter sind am Ende. Fahren wir künftig elektrisch?
  - Gewinnen wir mehr, als wir verlieren, wenn das SDK quelloffen wird?
  - Die Entsendung nach Singapur ist wieder aktuell. Nehmen wir die Kinder mit?
  - Könnte der Betrieb vier Tage pro Woche arbeiten und denselben Lohn zahlen?
  - Die Margen sind dünn. Ist eine Preiserhöhung im Frühjahr klug?
  - Der Markenstreit zieht sich hin. Nachgeben und den Namen ändern?
  - Würde eine Auslagerung den Rückstau im Support auflösen?
  - Was ist für mein Erbe besser, Tilgung oder Fonds?
  - Würde Biomilch den Betrieb rentabel machen?
  - Den Roman verlegen lassen oder allein herausbringen?
  - Müssen wir den Leuten sagen, dass ihr Passwort einsehbar war?
  - Eine wichtige Ingenieurin will für mehr Geld gehen. Mitbieten oder ziehen lassen?
  - Darf ein Verein Spenden nehmen, die aus Wetten stammen?
  - Ist eine Chemo einem alten Hund zuzumuten?
  - Der Großkunde drängt wieder auf eine eigene Version. Nachgeben?
  - Sind Lieferdienste für ein kleines Restaurant ihre Provision noch wert?
