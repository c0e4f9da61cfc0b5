#include "core/baking/parts/voxel_outline.h"

namespace chicane {
namespace {

using Lattice = glm::ivec2;

/// How far a straight wall may stray from the curve that it replaces.
constexpr double tolerance = 0.15;

/// South, east, north, west: each is a left turn from the last.
constexpr std::array<Lattice, 4> steps{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
/// From a lattice point, the voxel ahead and to the left of a step in each direction.
constexpr std::array<Lattice, 4> aheadLeft{{{0, 0}, {0, -1}, {-1, -1}, {-1, 0}}};

struct Run {
    Lattice start;
    int direction;
    int length;
};

class Tracer {
public:
    Tracer(const VoxelModel& model, int layer)
        : m_model(model), m_layer(layer), m_westEdgeDone(static_cast<std::size_t>(model.size().x) * model.size().z) {}

    std::vector<std::vector<Run>> loops() {
        std::vector<std::vector<Run>> found;
        for (Lattice at{0}; at.y < m_model.size().z; ++at.y) {
            for (at.x = 0; at.x < m_model.size().x; ++at.x) {
                if (filled(at) && !filled(at - Lattice{1, 0}) && !m_westEdgeDone[offsetOf(at)]) {
                    found.push_back(traceFrom(at));
                }
            }
        }
        return found;
    }

private:
    bool filled(const Lattice& voxel) const { return m_model.filled({voxel.x, m_layer, voxel.y}); }
    std::size_t offsetOf(const Lattice& voxel) const {
        return static_cast<std::size_t>(voxel.y) * m_model.size().x + voxel.x;
    }

    /// Scanning from the north, a loop is always first met at the start of a southward run.
    std::vector<Run> traceFrom(const Lattice& start) {
        std::vector<Run> runs;
        Lattice at = start;
        int direction = 0;
        do {
            if (direction == 0) {
                m_westEdgeDone[offsetOf(at)] = true;
            }
            if (runs.empty() || runs.back().direction != direction) {
                runs.push_back({at, direction, 0});
            }
            ++runs.back().length;
            at += steps[direction];
            // Turning right first joins voxels that touch only at a corner, so a thin diagonal wall has no holes.
            const int right = (direction + 3) % 4;
            if (filled(at + aheadLeft[right])) {
                direction = right;
            } else if (!filled(at + aheadLeft[direction])) {
                direction = (direction + 1) % 4;
            }
        } while (at != start || direction != 0);
        return runs;
    }

    const VoxelModel& m_model;
    int m_layer;
    std::vector<bool> m_westEdgeDone;
};

struct Knot {
    Vec2 position;
    bool isCorner;
};

/// The true edge passes through the middle of each step of a staircase.
std::vector<Knot> knotsOf(const std::vector<Run>& runs) {
    const std::size_t count = runs.size();
    const auto isStep = [&](std::size_t index) {
        return runs[index].length == 1 &&
               runs[(index + count - 1) % count].direction == runs[(index + 1) % count].direction;
    };
    std::vector<Knot> knots;
    for (std::size_t index = 0; index < count; ++index) {
        const Run& run = runs[index];
        if (isStep(index)) {
            knots.push_back({Vec2(run.start) + Vec2(steps[run.direction]) * 0.5, false});
        } else if (!isStep((index + count - 1) % count)) {
            knots.push_back({run.start, true});
        }
    }
    return knots;
}

Vec2 nearestOnChord(const Vec2& from, const Vec2& to, const Vec2& point) {
    return nearestOnSegment({from, 0}, {to, 0}, {point, 0});
}

/// Evens out the rounding that is left where steps come close together.
void relax(std::vector<Knot>& knots) {
    constexpr int passes = 3;
    constexpr double closeTogether = 7;
    for (int pass = 0; pass < passes; ++pass) {
        const std::vector<Knot> before = knots;
        for (std::size_t index = 0; index < knots.size(); ++index) {
            const Vec2& from = before[(index + knots.size() - 1) % knots.size()].position;
            const Vec2& to = before[(index + 1) % knots.size()].position;
            Knot& knot = knots[index];
            if (!knot.isCorner && glm::distance(from, to) < closeTogether) {
                knot.position = glm::mix(knot.position, nearestOnChord(from, to, knot.position), 0.5);
            }
        }
    }
}

/// Douglas-Peucker: adds the knots strictly between two that the outline cannot do without.
void addNeeded(std::span<const Knot> chain, Outline& outline) {
    std::size_t worst = 0;
    double worstError = tolerance;
    for (std::size_t index = 1; index + 1 < chain.size(); ++index) {
        const Vec2& position = chain[index].position;
        const double error =
            glm::distance(position, nearestOnChord(chain.front().position, chain.back().position, position));
        if (error > worstError) {
            worst = index;
            worstError = error;
        }
    }
    if (worst > 0) {
        addNeeded(chain.first(worst + 1), outline);
        outline.push_back(chain[worst].position);
        addNeeded(chain.subspan(worst), outline);
    }
}

} // namespace

std::vector<Outline> smoothOutlines(const VoxelModel& model, int layer) {
    std::vector<Outline> outlines;
    for (const std::vector<Run>& runs : Tracer(model, layer).loops()) {
        std::vector<Knot> knots = knotsOf(runs);
        relax(knots);
        knots.push_back(knots.front());
        Outline outline{knots.front().position};
        addNeeded(knots, outline);
        outlines.push_back(std::move(outline));
    }
    return outlines;
}

} // namespace chicane
