#include "core/edits/brush_shapes.h"
#include "core/edits/tile_edits.h"
#include "tests/bench/bench.h"
#include "widgets/document/document.h"

#include <QCoreApplication>

namespace chicane::bench {
namespace {

void waitForChecks(const Document& document) {
    while (document.isChecking()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

/// As in the editor: the stroke is previewed at each cell, then applied, checked and undone.
Contender strokes(const Assets& assets, int size, int length, bool paintsRoad) {
    const auto document = std::make_shared<Document>();
    document->reset(fullMap(assets, size), {});
    waitForChecks(*document);
    return [document, paintsRoad, cells = elbowOfCells({20, 40}, {20 + length - 1, 40})] {
        return 1 / secondsTakenBy([&] {
                   Result<Track> edit;
                   for (std::size_t count = 1; count <= cells.size(); ++count) {
                       const std::span stroke = std::span(cells).first(count);
                       edit = paintsRoad
                                  ? paintRoad(document->track(), document->assets(), stroke)
                                  : paintTiles(document->track(), document->assets(), {"city", "park"}, 0, stroke);
                       document->preview(edit.value(), std::nullopt);
                   }
                   document->apply("Paint", edit);
                   waitForChecks(*document);
                   document->history().undo();
                   waitForChecks(*document);
               });
    };
}

} // namespace

Track fullMap(const Assets& assets, int size) {
    const Track town = paintTiles({.tiles = TileMap({size, size})}, assets, {"city", "office"}, 0,
                                  boxOfCells({0, 0}, {size - 1, size - 1}))
                           .value();
    return paintRoad(town, assets, ringOfCells({2, 2}, {12, 10})).value();
}

void editing(const AssetsPointer& assets) {
    constexpr int length = 80;
    for (const bool paintsRoad : {false, true}) {
        compare(fmt::format("A stroke of {} {} and its undo", length, paintsRoad ? "cells of road" : "parks"),
                "full 128 x 128 map", strokes(*assets, 128, length, paintsRoad), "full 1024 x 1024 map",
                strokes(*assets, maxMapCells, length, paintsRoad), "strokes");
    }
    compare("On the full 1024 x 1024 map", "80 parks", strokes(*assets, maxMapCells, length, false), "800 parks",
            strokes(*assets, maxMapCells, 10 * length, false), "strokes");
}

} // namespace chicane::bench
