<?xml version="1.0" encoding="UTF-8"?>
<!-- An invented cup after its first round. Pairing it adds round 2 at the end. -->
<bracket version="1" name="Harbour Cup" chess="true" third-place="true">
  <entrants>
    <entrant name="Ada Quill"   rating="2210" rd="50"/>
    <entrant name="Bruno Tarn"  rating="2140" rd="60"/>
    <entrant name="Cleo Marsh"  rating="2050" rd="220"/>  <!-- a fast-rising junior -->
    <entrant name="Dev Okoro"   rating="2010" rd="60"/>
    <entrant name="Zoë Lindqvist" rating="1930"/>
    <entrant name="Finn Reyes"  rating="1850"/>
  </entrants>
  <round number="1">
    <game home="Cleo Marsh" away="Finn Reyes" result="1-0"/>
    <game home="Dev Okoro" away="Zoë Lindqvist" result="½-½"/>
    <!-- the play-off -->
    <game home="Zoë Lindqvist" away="Dev Okoro" result="1-0"/>
    <bye entrant="Ada Quill"/>
    <bye entrant="Bruno Tarn"/>
  </round>
  <standings method="llsm" after-round="1">
    <place rank="1" entrant="Zoë Lindqvist" points="1.5"/>
    <place rank="2" entrant="Ada Quill" points="1"/>
    <place rank="2" entrant="Bruno Tarn" points="1"/>
    <place rank="4" entrant="Cleo Marsh" points="1"/>
    <place rank="5" entrant="Dev Okoro" points="0.5"/>
    <place rank="6" entrant="Finn Reyes" points="0"/>
  </standings>
</bracket>
