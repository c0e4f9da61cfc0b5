#include "tests/support/proving_ground.h"

namespace chicane::test {

ProvingGround::ProvingGround(Level ground, const CarSpec& spec, int cars) : level(std::move(ground)) {
    RaceSetup setup{.racers = cars};
    setup.entrants.fill({.isComputer = false, .car = spec});
    state = startRace(level, setup);
}

void ProvingGround::place(const Vec3& ground, double headingDegrees, double speed, int index) {
    car(index) = carAt(Placement::facing(ground, headingDegrees));
    body(index).velocity = headingVector(headingDegrees) * speed;
}

void ProvingGround::drive(const Input& input, double seconds, const std::function<void()>& watch) {
    for (long left = std::lround(seconds * ticksPerSecond); left > 0; --left) {
        step(level, {input}, state);
        if (watch) {
            watch();
        }
    }
}

Solid blockSolid(const Placement& placement, const Box& localBox) {
    std::vector<Triangle> triangles;
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool high : {false, true}) {
            std::array<Vec3, 4> corners;
            corners.fill(localBox.min);
            for (int corner = 0; corner < 4; ++corner) {
                corners[corner][axis] = (high ? localBox.max : localBox.min)[axis];
                corners[corner][(axis + 1) % 3] =
                    (corner == 1 || corner == 2 ? localBox.max : localBox.min)[(axis + 1) % 3];
                corners[corner][(axis + 2) % 3] = (corner >= 2 ? localBox.max : localBox.min)[(axis + 2) % 3];
            }
            if (!high) {
                std::ranges::reverse(corners);
            }
            addPolygon(triangles, corners);
        }
    }
    return {placement, std::make_shared<Shape>(std::move(triangles))};
}

Level floorOf(Surface surface, const std::vector<Solid>& solids, const std::vector<BeamSpec>& beams) {
    Level level;
    level.size = {256, 256};
    level.grid = Placement{pad};
    Solid slab = blockSolid({}, {{0, -4, 0}, {chunkCells * cellSize, 0, chunkCells * cellSize}});
    slab.surface = surface;
    std::vector<int> all;
    for (int index = 0; index < level.size.chunkCount(); ++index) {
        Chunk chunk;
        chunk.tiled.set();
        slab.placement.position = level.size.cellOf(index, 0).centre() - Vec3{cellSize / 2, 0, cellSize / 2};
        chunk.contents.solids.push_back(slab);
        std::ranges::copy_if(solids, std::back_inserter(chunk.contents.solids), [&](const Solid& solid) {
            return level.size.chunkOf(Cell::under(solid.placement.position)) == index;
        });
        level.chunks.push_back(std::make_shared<Chunk>(std::move(chunk)));
        all.push_back(index);
    }
    level.indexes.resize(level.chunks.size());
    for (const int chunk : all) {
        indexChunk(level, chunk);
    }
    for (const BeamSpec& beam : beams) {
        level.beams.push_back(std::make_shared<BeamPath>(beam));
    }
    indexBeams(level);
    return level;
}

RaceState raceOn(const Level& level, const RaceSetup& setup) {
    RaceState state = startRace(level, setup);
    raceToEnd(level, state);
    return state;
}

int totalRespawns(const RaceState& state) {
    int total = 0;
    for (const Racer& racer : state.racers()) {
        total += racer.respawns;
    }
    return total;
}

} // namespace chicane::test
