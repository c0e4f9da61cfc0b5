#include "core/geometry/grid.h"
#include "resources/art/city_style.h"

namespace chicane::art {
namespace {

constexpr int kerbWest = 11;
constexpr int kerbEast = 57;

Colour asphalt(const Voxel& voxel) {
    return speckled(tarmac, voxel, 1, 0.035);
}

Colour hazardStripes(const Voxel& voxel) {
    return (voxel.x + voxel.y + voxel.z) / 4 % 2 == 0 ? red : white;
}

double distanceFromCorner(const Voxel& voxel, int cornerX, int cornerZ) {
    return glm::length(Vec2{voxel.x + 0.5 - cornerX, voxel.z + 0.5 - cornerZ});
}

/// Raises a pavement wherever `depthOf`, the distance in from its kerb, is not negative.
void addPavement(Canvas& canvas, const std::function<double(const Voxel&)>& depthOf) {
    for (Voxel at{0}; at.z < tileVoxels; ++at.z) {
        for (at.x = 0; at.x < tileVoxels; ++at.x) {
            if (const double depth = depthOf(at); depth >= 0) {
                canvas.ground(at.x, at.z, 1, depth < 1.5 ? stone : paving(at));
            }
        }
    }
}

void addCornerPavement(Canvas& canvas, int cornerX, int cornerZ) {
    addPavement(canvas, [=](const Voxel& at) { return kerbWest - distanceFromCorner(at, cornerX, cornerZ); });
}

void paintRoad(Canvas& canvas, int fromX, int fromZ, int toX, int toZ, Colour colour) {
    canvas.paint({fromX, -1, fromZ}, {toX, 0, toZ}, colour);
}

void paintCentreLine(Canvas& canvas, int fromZ, int toZ) {
    for (int z = fromZ; z < toZ; ++z) {
        if (z % 17 >= 4 && z % 17 < 13) {
            paintRoad(canvas, 33, z, 35, z + 1, yellow);
        }
    }
}

void paintZebra(Canvas& canvas, Side side) {
    const int start = side == Side::North || side == Side::West ? 2 : 59;
    for (int across = 14; across < 54; across += 6) {
        if (side == Side::North || side == Side::South) {
            paintRoad(canvas, across, start, across + 4, start + 7, white);
        } else {
            paintRoad(canvas, start, across, start + 7, across + 4, white);
        }
    }
}

/// A road from the north side that ends at this z, with pavement round it.
Canvas roadUpTo(int endZ) {
    Canvas canvas = Canvas::tile();
    layGround(canvas, 0, asphalt);
    paintRoad(canvas, 13, 0, 14, tileVoxels, white);
    paintRoad(canvas, 54, 0, 55, tileVoxels, white);
    addPavement(canvas, [=](const Voxel& at) { return std::max({kerbWest - 1 - at.x, at.x - kerbEast, at.z - endZ}); });
    return canvas;
}

Canvas straight() {
    Canvas canvas = roadUpTo(tileVoxels);
    paintCentreLine(canvas, 0, tileVoxels);
    addLamp(canvas, 3, 17, 1);
    addLamp(canvas, 64, 50, -1);
    return canvas;
}

/// It is drawn flat, and bent as it is baked. Its chevrons point uphill: one on the foot, and two on the crest.
Canvas slope(int chevrons) {
    Canvas canvas = roadUpTo(tileVoxels);
    canvas.paint({22, -1, 0}, {46, 0, tileVoxels}, [=](const Voxel& at) {
        const int along = at.z + std::abs(2 * at.x - 67) / 2 - (44 - 8 * chevrons);
        return along >= 0 && along < 16 * chevrons && along % 16 < 5 ? yellow : asphalt(at);
    });
    return canvas;
}

/// The outside has a flat run-off, then a wall, so that running wide is a scrape and not a crash.
Canvas curve() {
    constexpr double wallRadius = 67;
    Canvas canvas = Canvas::tile();
    for (Voxel at{0}; at.z < tileVoxels; ++at.z) {
        for (at.x = 0; at.x < tileVoxels; ++at.x) {
            const double radius = distanceFromCorner(at, tileVoxels, tileVoxels);
            const double turned = portable::atan2(tileVoxels - at.z - 0.5, tileVoxels - at.x - 0.5) / (pi / 2);
            const Colour stripe = static_cast<int>(turned * 12) % 2 == 0 ? red : white;
            const bool isDash = std::abs(radius - 34) < 1 && std::abs(turned * 3 - std::floor(turned * 3) - 0.5) < 0.26;
            if (radius >= wallRadius) {
                canvas.ground(at.x, at.z, 4, lawn(at));
                if (radius < wallRadius + 2) {
                    canvas.box({at.x, 0, at.z}, {at.x + 1, 4, at.z + 1},
                               static_cast<int>(turned * 12) % 2 == 0 ? white : teal);
                }
            } else if (radius >= kerbEast - 1) {
                canvas.ground(at.x, at.z, 0, radius < kerbEast + 3 ? stripe : paving(at));
            } else if (radius < kerbWest + 3) {
                canvas.ground(at.x, at.z, 0, static_cast<int>(turned * 4) % 2 == 0 ? red : white);
            } else {
                canvas.ground(at.x, at.z, 0, isDash ? yellow : asphalt(at));
            }
        }
    }
    addCornerPavement(canvas, tileVoxels, tileVoxels);
    addTree(canvas, {8, 4, 8}, 6, lime);
    return canvas;
}

Canvas junction() {
    Canvas canvas = Canvas::tile();
    layGround(canvas, 0, asphalt);
    paintCentreLine(canvas, 0, tileVoxels);
    paintRoad(canvas, 13, 0, 14, tileVoxels, white);
    paintZebra(canvas, Side::East);
    addPavement(canvas, [](const Voxel& at) { return kerbWest - 1 - at.x; });
    addCornerPavement(canvas, tileVoxels, 0);
    addCornerPavement(canvas, tileVoxels, tileVoxels);
    addLamp(canvas, 3, 34, 1);
    return canvas;
}

Canvas crossing() {
    Canvas canvas = Canvas::tile();
    layGround(canvas, 0, asphalt);
    canvas.paint({19, -1, 19}, {49, 0, 49}, [](const Voxel& at) {
        const bool isBorder = at.x == 19 || at.x == 48 || at.z == 19 || at.z == 48;
        return isBorder || (at.x - at.z) % 10 == 0 || (at.x + at.z) % 10 == 7 ? yellow : asphalt(at);
    });
    for (const Side side : allSides) {
        paintZebra(canvas, side);
    }
    for (const int cornerZ : {0, tileVoxels}) {
        addCornerPavement(canvas, 0, cornerZ);
        addCornerPavement(canvas, tileVoxels, cornerZ);
    }
    return canvas;
}

Canvas deadEnd() {
    Canvas canvas = roadUpTo(kerbEast);
    paintCentreLine(canvas, 0, 34);
    canvas.box({kerbWest, 1, 59}, {kerbEast, 6, 62}, hazardStripes);
    for (const int x : {kerbWest, kerbEast - 3}) {
        canvas.box({x, 6, 59}, {x + 3, 8, 62}, Colour::fromHex(0xFF9A2E, true));
    }
    return canvas;
}

/// A banner over a chequered line at this z.
void addGantry(Canvas& canvas, int z, std::string_view text, Colour colour) {
    canvas.paint({kerbWest, -1, z - 3}, {kerbEast, 0, z + 3}, chequers);
    for (const int x : {2, 62}) {
        canvas.box({x, 1, z - 2}, {x + 4, 22, z + 2},
                   [=](const Voxel& at) { return at.y / 4 % 2 == 0 ? white : colour; });
    }
    canvas.box({2, 22, z - 2}, {66, 36, z + 2},
               [=](const Voxel& at) { return at.x < 9 || at.x >= 59 || at.y == 35 ? chequers(at) : colour; });
    addLettering(canvas, {34, 24, z - 2}, text, -1, white);
    addLettering(canvas, {34, 24, z + 1}, text, 1, white);
}

Canvas start() {
    Canvas canvas = roadUpTo(tileVoxels);
    addGantry(canvas, 51, "START", red);
    canvas.box({24, 18, 49}, {44, 22, 53}, black);
    for (int light = 0; light < 4; ++light) {
        canvas.paint({26 + 4 * light + light / 2, 19, 49}, {29 + 4 * light + light / 2, 21, 50},
                     Colour::fromHex(0xFFE9A3, true));
    }
    for (const int front : {46, 28}) {
        for (const int x : {19, 37}) {
            paintRoad(canvas, x, front, x + 12, front + 1, white);
            paintRoad(canvas, x, front - 5, x + 1, front, white);
            paintRoad(canvas, x + 11, front - 5, x + 12, front, white);
        }
    }
    return canvas;
}

Canvas finish() {
    Canvas canvas = roadUpTo(62);
    addGantry(canvas, 12, "FINISH", Colour::fromHex(0x2F6FDE));
    canvas.box({2, 1, 62}, {66, 8, 67}, hazardStripes);
    canvas.paint({15, -1, 30}, {53, 0, 60},
                 [](const Voxel& at) { return (at.z + std::abs(2 * at.x - 67) / 4) % 10 < 2 ? white : asphalt(at); });
    return canvas;
}

Canvas market() {
    const Colour green = Colour::fromHex(0x2E9E62);
    Canvas canvas = roadUpTo(42);
    canvas.box({3, 1, 46}, {65, 30, 66}, [](const Voxel& at) {
        const bool isWindow = at.y >= 3 && at.y < 12 && (at.x - 6) % 8 != 0 && at.x > 6 && at.x < 62 && at.z == 46;
        return isWindow ? lampGlow : speckled(Colour::fromHex(0xF0DDB4), at, 3, 0.02);
    });
    canvas.paint({3, 29, 46}, {65, 30, 66}, [](const Voxel& at) { return at.x / 4 % 2 == 0 ? red : red.scaled(0.88); });
    canvas.paint({7, 16, 46}, {61, 29, 47}, green);
    addLettering(canvas, {34, 17, 46}, "MARKET", -1, Colour::fromHex(0xFFFFFF, true));
    const Pattern awning = [=](const Voxel& at) { return (at.x - 3) / 4 % 2 == 0 ? green : white; };
    canvas.box({3, 14, 42}, {65, 15, 46}, awning);
    canvas.box({3, 12, 38}, {65, 14, 42}, awning);
    for (const int x : {2, 60}) {
        canvas.box({x, 1, 12}, {x + 6, 4, 32}, timber);
        canvas.paint({x + 1, 3, 13}, {x + 5, 4, 31}, [](const Voxel& at) {
            return speckled(std::array{red, yellow, lime}[(at.z - 13) / 6], at, 1, 0.15);
        });
    }
    canvas.paint({25, -1, 13}, {43, 0, 31}, [](const Voxel& at) {
        return std::abs(distanceFromCorner(at, 34, 22) - 7.5) < 1 ? yellow : asphalt(at);
    });
    return canvas;
}

Canvas riverJump() {
    Canvas canvas = roadUpTo(tileVoxels);
    cutRiver(canvas);
    for (const int z : {nearBank - 2, farBank}) {
        for (const int x : {0, 59}) {
            canvas.box({x, 1, z}, {x + 9, 5, z + 2}, hazardStripes);
        }
    }
    return canvas;
}

} // namespace

void drawRoads(Gallery& gallery) {
    addToCity(gallery, "straight", straight());
    addToCity(gallery, "slope-foot", slope(1));
    addToCity(gallery, "slope-crest", slope(2));
    addToCity(gallery, "curve", curve());
    addToCity(gallery, "junction", junction());
    addToCity(gallery, "crossing", crossing());
    addToCity(gallery, "dead-end", deadEnd());
    addToCity(gallery, "start", start());
    addToCity(gallery, "finish", finish());
    addToCity(gallery, "market", market());
    addToCity(gallery, "river-jump", riverJump());
}

} // namespace chicane::art
