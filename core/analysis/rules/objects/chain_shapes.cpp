#include "core/analysis/rules/rules.h"

#include "core/edits/objects/chain_edits.h"

namespace chicane::rules {
namespace {

template <Chain Object>
QuickFix fixOfPiece(const std::string& id, std::size_t piece, PieceFault fault) {
    if (fault == PieceFault::SamePlace) {
        return {"Drop the Extra Point",
                [=](const Baked& baked, Random&) { return removeChainPoint<Object>(baked.track, id, piece); }};
    }
    return {"Straighten the Piece", [=](const Baked& baked, Random&) {
                Object chain = *tableOf<Object>(baked.track).find(id);
                const std::size_t end = (piece + 1) % chain.points.size();
                aim(chain.points[piece], chain.points[end].position - chain.points[piece].position);
                return putObject(baked.track, withCircleAt(chain, end));
            }};
}

QuickFix fixByNarrowing(const std::string& id, double radius) {
    return {"Narrow the Beam", [=](const Baked& baked, Random&) {
                return changeEach<Beam>(baked.track, {{Category::Beam, id}},
                                        [&](Beam& beam) { beam.radius = std::floor(radius * 10) / 10; });
            }};
}

void checkBend(const Beam& beam, std::size_t /*piece*/, const ArcPiece& curve, bool canFix, Problems& problems) {
    if (const double least = curve.leastRadius(); least < beam.radius) {
        problems.push_back(
            {"tight-beam", Severity::Warning,
             fmt::format("{} bends at a radius of {:.1f} u, inside its own of {:.1f} u, and may throw cars out",
                         titleOf(beam), least, beam.radius),
             curve.at(0.5), refOf(beam), canFix && least >= 1 ? fixByNarrowing(beam.id, least) : QuickFix{}});
    }
}

double radiansTighterThan(const ArcPiece& curve, double radius) {
    constexpr int samples = 32;
    double radians = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const CurveFrame frame = curve.frameAt((sample + 0.5) / samples);
        radians += glm::length(frame.curvature) * radius > 1 ? glm::length(frame.curvature) * frame.pace / samples : 0;
    }
    return radians;
}

/// A path has no width to fold.
void checkBend(const PlacedPath& /*path*/, std::size_t /*piece*/, const ArcPiece& /*curve*/, bool /*canFix*/,
               Problems& /*problems*/) {}

template <Chain Object>
void checkBend(const Object& chain, std::size_t piece, const ArcPiece& curve, bool /*canFix*/, Problems& problems) {
    double halfWidth = 0;
    if constexpr (std::is_same_v<Object, Wall>) {
        halfWidth = chain.thickness / 2;
    } else {
        halfWidth = std::max(chain.points[piece].width, chain.points[(piece + 1) % chain.points.size()].width) / 2;
    }
    // A road's inner edge may be pinched for a moment, as a surveyed hairpin's is, with no harm.
    const double mostPinchedRadians = std::is_same_v<Object, Wall> ? 0 : 75 * pi / 180;
    if (const double least = curve.leastRadius();
        least < halfWidth && radiansTighterThan(curve, halfWidth) >= mostPinchedRadians) {
        problems.push_back(
            {fmt::format("tight-{}", nameOf(Object::category)), Severity::Warning,
             fmt::format("{} bends at a radius of {:.1f} u, so its inner edge comes to a point: it needs "
                         "{:.1f} u. Move its points apart with the Select tool",
                         titleOf(chain), least, halfWidth),
             curve.at(0.5), refOf(chain)});
    }
}

template <Chain Object>
void checkChain(const Track& track, const Object& chain, Problems& problems) {
    const std::string rule = fmt::format("degenerate-{}", nameOf(Object::category));
    const BeamSpec spec = chain.spec();
    if (spec.pieceCount() == 0) {
        problems.push_back({rule, Severity::Error, fmt::format("{} needs at least two points", titleOf(chain)),
                            chain.placement().position, refOf(chain), fixByDeleting("Delete It", {refOf(chain)})});
    }
    // With two chains of one id, a quick fix could not tell which is meant.
    const bool canFix = tableOf<Object>(track).find(chain.id) == &chain;
    for (std::size_t piece = 0; piece < spec.pieceCount(); ++piece) {
        if (const PieceFault fault = spec.fault(piece); fault != PieceFault::None) {
            problems.push_back({rule, Severity::Error,
                                fmt::format("{}, after point {}. {}", titleOf(chain), piece + 1, describe(fault)),
                                spec.points[piece].position, refOf(chain),
                                canFix ? fixOfPiece<Object>(chain.id, piece, fault) : QuickFix{}});
        } else {
            checkBend(chain, piece, ArcPiece(spec.points[piece], spec.pieceEnd(piece)), canFix, problems);
        }
    }
}

} // namespace

void chainShapes(const Baked& baked, Problems& problems) {
    forEachChain(baked.track, [&](const auto& chain) { checkChain(baked.track, chain, problems); });
}

} // namespace chicane::rules
