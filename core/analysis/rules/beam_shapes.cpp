#include "core/analysis/rules/rules.h"

#include "core/edits/beam_edits.h"

namespace chicane::rules {

namespace {

Mend mendOfPiece(const std::string& id, std::size_t piece, PieceFault fault) {
    if (fault == PieceFault::SamePlace) {
        return {"Drop the Extra Point",
                [=](const Baked& baked, Random&) { return removeBeamPoint(baked.track, id, piece); }};
    }
    return {"Straighten the Piece", [=](const Baked& baked, Random&) {
                Beam beam = *baked.track.beams.find(id);
                const std::size_t end = (piece + 1) % beam.points.size();
                aim(beam.points[piece], beam.points[end].position - beam.points[piece].position);
                return putObject(baked.track, withCircleAt(beam, end));
            }};
}

Mend mendByNarrowing(const std::string& id, double radius) {
    return {"Narrow the Beam", [=](const Baked& baked, Random&) {
                return changeEach<Beam>(baked.track, {{Category::Beam, id}},
                                        [&](Beam& beam) { beam.radius = std::floor(radius * 10) / 10; });
            }};
}

} // namespace

void beamShapes(const Baked& baked, Problems& problems) {
    for (const Beam& beam : baked.track.beams) {
        const BeamSpec spec = beam.spec();
        if (spec.pieceCount() == 0) {
            problems.push_back({"degenerate-beam", Severity::Error,
                                fmt::format("{} needs at least two points", titleOf(beam)), beam.placement().position,
                                refOf(beam), mendByDeleting("Delete the Beam", {refOf(beam)})});
        }
        // With two beams of one id, a mend could not tell which is meant.
        const bool canMend = baked.track.beams.find(beam.id) == &beam;
        for (std::size_t piece = 0; piece < spec.pieceCount(); ++piece) {
            if (const PieceFault fault = spec.fault(piece); fault != PieceFault::None) {
                problems.push_back({"degenerate-beam", Severity::Error,
                                    fmt::format("{}, after point {}. {}", titleOf(beam), piece + 1, describe(fault)),
                                    spec.points[piece].position, refOf(beam),
                                    canMend ? mendOfPiece(beam.id, piece, fault) : Mend{}});
                continue;
            }
            const ArcPiece curve(spec.points[piece], spec.pieceEnd(piece));
            if (const double least = curve.leastRadius(); least < beam.radius) {
                problems.push_back({"tight-beam", Severity::Warning,
                                    fmt::format("{} bends at a radius of {:.1f} u, inside its own of {:.1f} u, "
                                                "and may throw cars out",
                                                titleOf(beam), least, beam.radius),
                                    curve.at(0.5), refOf(beam),
                                    canMend && least >= 1 ? mendByNarrowing(beam.id, least) : Mend{}});
            }
        }
    }
}

} // namespace chicane::rules
