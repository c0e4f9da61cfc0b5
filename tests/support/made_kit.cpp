#include "tests/support/made_kit.h"

#include "formats/library/asset_library.h"
#include "formats/library/kit_files.h"
#include "formats/track/tile_set_file.h"
#include "tests/support/testing.h"

namespace chicane::test {
namespace {

/// Its points are in cells.
class ObjMaker {
public:
    /// The outline runs anticlockwise from above, and each point has its own height.
    ObjMaker& slab(const char* material, const std::vector<Vec3>& top, double thickness) {
        m_text += fmt::format("usemtl {}\n", material);
        std::vector<Vec3> bottom;
        for (std::size_t index = 0; index < top.size(); ++index) {
            const Vec3& next = top[(index + 1) % top.size()];
            face({top[index], top[index] - up * thickness, next - up * thickness, next});
            bottom.insert(bottom.begin(), top[index] - up * thickness);
        }
        face(top);
        face(bottom);
        return *this;
    }

    ObjMaker& box(const char* material, const Vec3& low, const Vec3& high) {
        return slab(material, {{low.x, high.y, low.z}, {low.x, high.y, high.z}, high, {high.x, high.y, low.z}},
                    high.y - low.y);
    }

    /// A kerb round a point, from one heading to another.
    ObjMaker& arc(const Vec3& centre, double inner, double outer, double from, double to) {
        constexpr int steps = 12;
        for (int step = 0; step < steps; ++step) {
            const Vec3 first = headingVector(glm::mix(from, to, 1.0 * step / steps));
            const Vec3 second = headingVector(glm::mix(from, to, (step + 1.0) / steps));
            const Vec3 top = centre + up * 0.04;
            slab("kerb", {top + first * inner, top + first * outer, top + second * outer, top + second * inner}, 0.02);
        }
        return *this;
    }

    /// Road along z, with its kerbs.
    ObjMaker& straight(double length, double climb = 0) {
        for (const auto& [material, left, right, top] :
             {std::tuple("road", 0.15, 0.85, 0.02), {"kerb", 0, 0.15, 0.04}, {"kerb", 0.85, 1, 0.04}}) {
            slab(material, {{left, top, 0}, {left, top + climb, length}, {right, top + climb, length}, {right, top, 0}},
                 top);
        }
        return *this;
    }

    void write(const QString& path) const { must(writeFile(path, QByteArray::fromStdString(m_text))); }

private:
    void face(const std::vector<Vec3>& corners) {
        constexpr double cellWidth = 4;
        std::string line = "f";
        for (const Vec3& corner : corners) {
            m_text += fmt::format("v {:.5f} {:.5f} {:.5f}\n", corner.x * cellWidth, corner.y * cellWidth,
                                  corner.z * cellWidth);
            line += fmt::format(" {}", ++m_vertices);
        }
        m_text += line + '\n';
    }

    std::string m_text = "mtllib kit.mtl\n";
    int m_vertices = 0;
};

ObjMaker cornerOf(double cells) {
    ObjMaker corner;
    corner.box("road", Vec3{0}, {cells, 0.02, cells}).arc(Vec3{0}, cells - 0.999, cells - 0.85, 0, 90);
    return corner.arc(Vec3{0}, cells - 0.15, cells, 0, 90);
}

ObjMaker roundaboutOf() {
    ObjMaker round;
    round.box("road", Vec3{0}, {3, 0.02, 3}).arc({1.5, 0, 1.5}, 0.001, 0.3, 0, 360);
    for (int turns = 0; turns < 4; ++turns) {
        const Placement side = Placement::facing({1.5, 0, 1.5}, 90.0 * turns);
        round.arc(side.position, 1.15, 1.3, 90.0 * turns + 18, 90.0 * turns + 72);
        for (const double x : {-0.5, 0.35}) {
            const Box kerb = side.toWorld(Box{{x, 0.02, 1.12}, {x + 0.15, 0.04, 1.5}});
            round.box("kerb", kerb.min, kerb.max);
        }
    }
    return round;
}

} // namespace

void writeMadeKit(const QString& folder) {
    must(makeFolder(folder));
    const auto at = [&](const char* name) { return QDir(folder).filePath(name); };
    must(writeFile(at("kit.mtl"), "newmtl road\nKd 0.1 0.1 0.12\nnewmtl kerb\nKd 0.8 0.8 0.8\n"
                                  "newmtl grass\nKd 0.1 0.4 0.05\nnewmtl red\nKd 0.8 0.02 0.02\n"));
    ObjMaker().straight(1).write(at("straight.obj"));
    ObjMaker().straight(1).box("red", {-0.2, 0.04, 0.3}, {0.1, 0.3, 0.7}).write(at("garage-straight.obj"));
    ObjMaker().straight(1).box("kerb", {0.15, 0.02, 0}, {0.85, 0.04, 0.15}).write(at("end.obj"));
    ObjMaker().straight(2).write(at("straight-long.obj"));
    // It climbs a little less than a level.
    ObjMaker().straight(2, 0.23).write(at("ramp.obj"));
    cornerOf(1).write(at("corner.obj"));
    cornerOf(2).write(at("corner-wide.obj"));
    roundaboutOf().write(at("roundabout.obj"));
    ObjMaker().box("grass", Vec3{0}, {1, 0.04, 1}).write(at("lawn.obj"));
    ObjMaker lane;
    for (const auto& [material, left, right] : {std::tuple("grass", 0.0, 0.2),
                                                {"road", 0.2, 0.48},
                                                {"kerb", 0.48, 0.52},
                                                {"road", 0.52, 0.8},
                                                {"grass", 0.8, 1}}) {
        lane.box(material, {left, 0, 0}, {right, 0.02, 1});
    }
    lane.write(at("painted-lane.obj"));
    ObjMaker().box("red", Vec3{0}, {0.1, 0.05, 0.04}).write(at("bench.obj"));
}

const Track& madeKitTrack() {
    static const QTemporaryDir folder;
    static const Track track = [] {
        writeMadeKit(folder.path());
        Task task;
        KitFiles kit = must(readKit({folder.path()}, task));
        kit.kit.sort({}, task);
        TileSetSpec set;
        must(addKit(set, folder.filePath("kit.tileset"), kit));
        must(writeFile(folder.filePath("kit.tileset"), QByteArray::fromStdString(writeTileSet(set))));
        return withMainTileSet(Track{.tiles = TileMap({24, 24})}, folder.filePath("kit.tileset"));
    }();
    return track;
}

const std::shared_ptr<const Assets>& madeKit() {
    static const std::shared_ptr<const Assets> assets = AssetLibrary().assetsFor(madeKitTrack());
    return assets;
}

} // namespace chicane::test
