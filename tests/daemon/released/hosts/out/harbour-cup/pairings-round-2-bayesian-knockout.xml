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
  <round number="2">
    <game home="Ada Quill" away="Zoë Lindqvist" result="" board="1"/>
    <game home="Cleo Marsh" away="Bruno Tarn" result="" board="2"/>
  </round>
</bracket>
