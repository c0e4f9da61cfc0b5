#pragma once

#include "formats/io/files.h"
#include "tests/support/testing.h"

#include <QPainter>

namespace chicane::test {

/// Writes `map.tmx` as Tiled would for a 2D game: tiles of 32 pixels from an external set, a layer of grass, and a ring
/// of road from 1, 1 to 6, 4 that is made of one straight and one corner, flipped.
inline void writeForeignMap(const QDir& folder) {
    must(makeFolder(folder.filePath("sheets")));
    QImage sheet(100, 32, QImage::Format_ARGB32);
    sheet.fill(Qt::transparent);
    QPainter painter(&sheet);
    painter.fillRect(0, 0, 32, 32, QColor(60, 160, 60));
    painter.fillRect(34, 6, 32, 20, QColor(90, 90, 96));
    painter.fillRect(34, 15, 32, 2, Qt::white);
    painter.fillRect(74, 6, 26, 20, QColor(90, 90, 96));
    painter.fillRect(74, 6, 20, 26, QColor(90, 90, 96));
    painter.end();
    sheet.save(folder.filePath("sheets/roads.png"));
    must(writeFile(folder.filePath("sheets/roads.tsx"), R"(<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="roads" tilewidth="32" tileheight="32" spacing="2" tilecount="3" columns="3">
 <image source="roads.png" width="100" height="32"/>
</tileset>)"));
    must(writeFile(folder.filePath("map.tmx"), R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="8" height="6" tilewidth="32" tileheight="32" infinite="0">
 <tileset firstgid="1" source="sheets/roads.tsx"/>
 <layer id="1" name="Grass" width="8" height="6"><data encoding="csv">)" +
                                                   QByteArray("1,").repeated(47) + R"(1</data></layer>
 <layer id="2" name="Road" width="8" height="6"><data encoding="csv">
0,0,0,0,0,0,0,0,
0,3,2,2,2,2,2147483651,0,
0,2684354562,0,0,0,0,2684354562,0,
0,2684354562,0,0,0,0,2684354562,0,
0,1073741827,2,2,2,2,3221225475,0,
0,0,0,0,0,0,0,0
</data></layer>
 <objectgroup id="3" name="Things">
  <object id="1" type="marker" x="144" y="48">
   <properties><property name="chicane.kind" value="grid"/><property name="chicane.heading" type="float" value="90"/></properties>
   <point/>
  </object>
 </objectgroup>
</map>)"));
}

} // namespace chicane::test
