<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="blocks" tilewidth="16" tileheight="16" tilecount="8" columns="4">
 <image source="blocks.png" width="64" height="32"/>
 <tile id="1">
  <objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="2" type="slope">
  <properties><property name="friction" type="float" value="0.5"/></properties>
  <objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,0 16,-8"/></object></objectgroup>
 </tile>
 <tile id="3" type="coin">
  <properties><property name="sensor" type="bool" value="true"/></properties>
  <objectgroup><object id="1" x="4" y="2" width="8" height="12"><ellipse/></object></objectgroup>
 </tile>
</tileset>
