#include "core/analysis/rules/rules.h"

#include "core/edits/object_edits.h"

namespace chicane::rules {

void beamShapes(const Baked& baked, Problems& problems) {
    for (const Beam& beam : baked.track.beams) {
        const BeamSpec spec = beam.spec();
        if (spec.pieceCount() == 0) {
            problems.push_back({"degenerate-beam", Severity::Error,
                                fmt::format("Beam {} needs at least two points", beam.id), placeOf(beam)});
        }
        for (std::size_t piece = 0; piece < spec.pieceCount(); ++piece) {
            if (const PieceFault fault = spec.fault(piece); fault != PieceFault::None) {
                problems.push_back({"degenerate-beam", Severity::Error,
                                    fmt::format("Beam {}, after point {}. {}", beam.id, piece + 1, describe(fault)),
                                    spec.points[piece].position});
                continue;
            }
            const ArcPiece curve(spec.points[piece], spec.pieceEnd(piece));
            if (const double least = curve.leastRadius(); least < beam.radius) {
                problems.push_back({"tight-beam", Severity::Warning,
                                    fmt::format("Beam {} bends at a radius of {:.1f} u, inside its own of {:.1f} u, "
                                                "and may throw cars out",
                                                beam.id, least, beam.radius),
                                    curve.at(0.5)});
            }
        }
    }
}

} // namespace chicane::rules
