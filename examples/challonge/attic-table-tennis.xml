<?xml version='1.0' encoding='UTF-8'?>
<tournament>
  <id type="integer">42</id>
  <name>Attic Table Tennis</name>
  <tournament-type>single elimination</tournament-type>
  <state>underway</state>
  <hold-third-place-match type="boolean">false</hold-third-place-match>
  <participants type="array">
    <participant>
      <id type="integer">701</id>
      <tournament-id type="integer">42</tournament-id>
      <name>Mika</name>
      <seed type="integer">1</seed>
      <active type="boolean">true</active>
      <final-rank nil="true"/>
      <misc nil="true"/>
    </participant>
    <participant>
      <id type="integer">702</id>
      <tournament-id type="integer">42</tournament-id>
      <name>Noor</name>
      <seed type="integer">2</seed>
      <active type="boolean">true</active>
      <final-rank nil="true"/>
      <misc nil="true"/>
    </participant>
    <participant>
      <id type="integer">703</id>
      <tournament-id type="integer">42</tournament-id>
      <name>Oskar</name>
      <seed type="integer">3</seed>
      <active type="boolean">true</active>
      <final-rank nil="true"/>
      <misc nil="true"/>
    </participant>
    <participant>
      <id type="integer">704</id>
      <tournament-id type="integer">42</tournament-id>
      <name>Priya</name>
      <seed type="integer">4</seed>
      <active type="boolean">true</active>
      <final-rank nil="true"/>
      <misc nil="true"/>
    </participant>
    <participant>
      <id type="integer">705</id>
      <tournament-id type="integer">42</tournament-id>
      <name>Quentin</name>
      <seed type="integer">5</seed>
      <active type="boolean">true</active>
      <final-rank nil="true"/>
      <misc nil="true"/>
    </participant>
  </participants>
  <matches type="array">
    <match>
      <id type="integer">9001</id>
      <tournament-id type="integer">42</tournament-id>
      <identifier>A</identifier>
      <round type="integer">1</round>
      <state>complete</state>
      <player1-id type="integer">704</player1-id>
      <player2-id type="integer">705</player2-id>
      <player1-prereq-match-id nil="true"/>
      <player2-prereq-match-id nil="true"/>
      <player1-is-prereq-match-loser type="boolean">false</player1-is-prereq-match-loser>
      <player2-is-prereq-match-loser type="boolean">false</player2-is-prereq-match-loser>
      <winner-id type="integer">705</winner-id>
      <loser-id type="integer">704</loser-id>
      <scores-csv>11-7,9-11,8-11</scores-csv>
    </match>
    <match>
      <id type="integer">9002</id>
      <tournament-id type="integer">42</tournament-id>
      <identifier>B</identifier>
      <round type="integer">2</round>
      <state>open</state>
      <player1-id type="integer">701</player1-id>
      <player2-id type="integer">705</player2-id>
      <player1-prereq-match-id nil="true"/>
      <player2-prereq-match-id type="integer">9001</player2-prereq-match-id>
      <player1-is-prereq-match-loser type="boolean">false</player1-is-prereq-match-loser>
      <player2-is-prereq-match-loser type="boolean">false</player2-is-prereq-match-loser>
      <winner-id nil="true"/>
      <loser-id nil="true"/>
      <scores-csv></scores-csv>
    </match>
    <match>
      <id type="integer">9003</id>
      <tournament-id type="integer">42</tournament-id>
      <identifier>C</identifier>
      <round type="integer">2</round>
      <state>open</state>
      <player1-id type="integer">702</player1-id>
      <player2-id type="integer">703</player2-id>
      <player1-prereq-match-id nil="true"/>
      <player2-prereq-match-id nil="true"/>
      <player1-is-prereq-match-loser type="boolean">false</player1-is-prereq-match-loser>
      <player2-is-prereq-match-loser type="boolean">false</player2-is-prereq-match-loser>
      <winner-id nil="true"/>
      <loser-id nil="true"/>
      <scores-csv></scores-csv>
    </match>
    <match>
      <id type="integer">9004</id>
      <tournament-id type="integer">42</tournament-id>
      <identifier>D</identifier>
      <round type="integer">3</round>
      <state>pending</state>
      <player1-id nil="true"/>
      <player2-id nil="true"/>
      <player1-prereq-match-id type="integer">9002</player1-prereq-match-id>
      <player2-prereq-match-id type="integer">9003</player2-prereq-match-id>
      <player1-is-prereq-match-loser type="boolean">false</player1-is-prereq-match-loser>
      <player2-is-prereq-match-loser type="boolean">false</player2-is-prereq-match-loser>
      <winner-id nil="true"/>
      <loser-id nil="true"/>
      <scores-csv></scores-csv>
    </match>
  </matches>
</tournament>
