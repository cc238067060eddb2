<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="collision" tilewidth="16" tileheight="16" tilecount="36" columns="4">
 <image source="collision.png" width="64" height="144"/>
 <tile id="0" type="solid">
  <properties>
   <property name="collideUp" type="bool" value="true"/>
   <property name="collideRight" type="bool" value="true"/>
   <property name="collideDown" type="bool" value="true"/>
   <property name="collideLeft" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1" type="face-right-down-left">
  <properties>
   <property name="collideUp" type="bool" value="false"/>
   <property name="collideRight" type="bool" value="true"/>
   <property name="collideDown" type="bool" value="true"/>
   <property name="collideLeft" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="face-up-down-left">
  <properties>
   <property name="collideUp" type="bool" value="true"/>
   <property name="collideRight" type="bool" value="false"/>
   <property name="collideDown" type="bool" value="true"/>
   <property name="collideLeft" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3" type="face-down-left">
  <properties>
   <property name="collideUp" type="bool" value="false"/>
   <property name="collideRight" type="bool" value="false"/>
   <property name="collideDown" type="bool" value="true"/>
   <property name="collideLeft" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4" type="face-up-right-left">
  <properties>
   <property name="collideUp" type="bool" value="true"/>
   <property name="collideRight" type="bool" value="true"/>
   <property name="collideDown" type="bool" value="false"/>
   <property name="collideLeft" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5" type="face-right-left">
  <properties>
   <property name="collideUp" type="bool" value="false"/>
   <property name="collideRight" type="bool" value="true"/>
   <property name="collideDown" type="bool" value="false"/>
   <property name="collideLeft" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="6" type="face-up-left">
  <properties>
   <property name="collideUp" type="bool" value="true"/>
   <property name="collideRight" type="bool" value="false"/>
   <property name="collideDown" type="bool" value="false"/>
   <property name="collideLeft" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="7" type="face-left">
  <properties>
   <property name="collideUp" type="bool" value="false"/>
   <property name="collideRight" type="bool" value="false"/>
   <property name="collideDown" type="bool" value="false"/>
   <property name="collideLeft" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="8" type="face-up-right-down">
  <properties>
   <property name="collideUp" type="bool" value="true"/>
   <property name="collideRight" type="bool" value="true"/>
   <property name="collideDown" type="bool" value="true"/>
   <property name="collideLeft" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="9" type="face-right-down">
  <properties>
   <property name="collideUp" type="bool" value="false"/>
   <property name="collideRight" type="bool" value="true"/>
   <property name="collideDown" type="bool" value="true"/>
   <property name="collideLeft" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="10" type="face-up-down">
  <properties>
   <property name="collideUp" type="bool" value="true"/>
   <property name="collideRight" type="bool" value="false"/>
   <property name="collideDown" type="bool" value="true"/>
   <property name="collideLeft" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="11" type="face-down">
  <properties>
   <property name="collideUp" type="bool" value="false"/>
   <property name="collideRight" type="bool" value="false"/>
   <property name="collideDown" type="bool" value="true"/>
   <property name="collideLeft" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="12" type="face-up-right">
  <properties>
   <property name="collideUp" type="bool" value="true"/>
   <property name="collideRight" type="bool" value="true"/>
   <property name="collideDown" type="bool" value="false"/>
   <property name="collideLeft" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="13" type="face-right">
  <properties>
   <property name="collideUp" type="bool" value="false"/>
   <property name="collideRight" type="bool" value="true"/>
   <property name="collideDown" type="bool" value="false"/>
   <property name="collideLeft" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="14" type="face-up">
  <properties>
   <property name="collideUp" type="bool" value="true"/>
   <property name="collideRight" type="bool" value="false"/>
   <property name="collideDown" type="bool" value="false"/>
   <property name="collideLeft" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="15" type="open">
  <properties>
   <property name="collideUp" type="bool" value="false"/>
   <property name="collideRight" type="bool" value="false"/>
   <property name="collideDown" type="bool" value="false"/>
   <property name="collideLeft" type="bool" value="false"/>
   <property name="collides" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="16" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="17" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="18" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,0 16,16 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="19" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="20" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="21" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="22" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="23" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="24" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="16,0 16,8 0,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="25" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="26" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="27" type="slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="28" type="half">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="8" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="29" type="half">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="8"/>
  </objectgroup>
 </tile>
 <tile id="30" type="half">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="31" type="half">
  <objectgroup draworder="index" id="2">
   <object id="1" x="8" y="0" width="8" height="16"/>
  </objectgroup>
 </tile>
 <tile id="32" type="ledge">
  <properties>
   <property name="ledge" value="down"/>
  </properties>
 </tile>
 <tile id="33" type="ledge">
  <properties>
   <property name="ledge" value="up"/>
  </properties>
 </tile>
 <tile id="34" type="ledge">
  <properties>
   <property name="ledge" value="left"/>
  </properties>
 </tile>
 <tile id="35" type="ledge">
  <properties>
   <property name="ledge" value="right"/>
  </properties>
 </tile>
</tileset>
