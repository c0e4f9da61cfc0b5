#include "formats/packs/virtualboy/rom/rom_course.h"

#include "core/level/level_queries.h"

#include <set>

namespace chicane::vb {
namespace {

/// Beyond this the ROM's arithmetic would overflow.
constexpr double mostRoom = 500;
constexpr int mostStretchesFromRampToGap = 7;
constexpr int runUpStretches = 12;
/// The ROM lets the racer sink 4 u into a gap. The rest is for its coarse steps.
constexpr double allowedSinking = 2;
/// The two steep sides of a loop are one ride if its top is no longer than this.
constexpr int mostStretchesOverALoop = 16;

class Surveyor {
public:
    Surveyor(const Level& level, const Stage& stage)
        : m_level(level), m_stage(stage), m_stretches(stage.course.stretches()), m_isRidden(m_stretches.size()) {}

    RomCourse survey() {
        std::vector<std::vector<Device>> devices = devicesOf(m_level, m_stage);
        for (const Stretch& stretch : m_stretches) {
            m_course.pieces.push_back(pieceOf(stretch));
            m_course.pieces.back().devices = std::move(devices[m_course.pieces.size() - 1]);
        }
        for (int index = 0; index < std::ssize(m_stretches); ++index) {
            const int next = m_stretches[index].next;
            if (!m_isRidden[index] && !m_stretches[index].isTooSteep() && next != noIndex &&
                m_stretches[next].isTooSteep()) {
                addRide(index);
            }
        }
        for (int index = 0; index < std::ssize(m_stretches); ++index) {
            link(index);
        }
        openGaps(1);
        if (m_level.playsFetch()) {
            openGaps(-1);
        }
        return std::move(m_course);
    }

private:
    /// This stretch and those after it, or with `way` -1 before it, for as long as the test holds of how many there are
    /// so far and the next.
    std::vector<int> runFrom(int index, int way, auto&& goesOn) const {
        std::vector<int> run;
        for (; index != noIndex && run.size() < m_stretches.size() && goesOn(std::ssize(run), index);
             index = m_stretches[index].onward(way)) {
            run.push_back(index);
        }
        return run;
    }

    RayHit groundUnder(const Stretch& stretch) const {
        constexpr double lookFrom = 4;
        return castRay(m_level, stretch.middle() + up * lookFrom, -up, lookFrom + 2);
    }

    Piece pieceOf(const Stretch& stretch) const {
        Piece piece{.room = std::clamp(stretch.halfWidth - chassisHalfSize.x, 0.0, mostRoom),
                    .surface = groundUnder(stretch).surface};
        constexpr int steps = 8;
        for (int step = -steps; step <= steps; ++step) {
            const double across = piece.room * step / steps;
            const Vec3 ground = stretch.middle() + (rightOf(stretch.heading()) + up * stretch.bank()) * across;
            takeBeamAt(ground + up * rideHeight, glm::normalize(stretch.to - stretch.from), across, piece);
        }
        return piece;
    }

    /// Of one that runs with the route or against it.
    void takeBeamAt(const Vec3& point, const Vec3& direction, double across, Piece& piece) const {
        for (const std::int32_t index : m_level.beamsNear(point)) {
            const BeamPath& beam = *m_level.beams[index];
            const double guess = beam.roughPlace(point);
            if (guess < 0) {
                continue;
            }
            const double place = beam.refinePlace(guess, point);
            const CurveFrame frame = beam.frameAt(place);
            const double cosine = glm::dot(frame.tangent, direction);
            const double speed = std::copysign(beam.speedAt(place), cosine);
            if (glm::distance(frame.position, point) <= beam.spec().radius && std::abs(cosine) > 0.5 &&
                speed * piece.beamSpeed >= 0) {
                piece.beamAcross = {piece.beamSpeed == 0 ? across : piece.beamAcross.from, across};
                piece.beamSpeed = std::abs(speed) > std::abs(piece.beamSpeed) ? speed : piece.beamSpeed;
                piece.beamGrip = beam.spec().grip;
            }
        }
    }

    /// Carries the racer from the end of a stretch along the middle of the steep ones after it.
    void addRide(int entry) {
        std::ptrdiff_t steepCount = 0;
        std::vector<int> run = runFrom(m_stretches[entry].next, 1, [&](std::ptrdiff_t count, int index) {
            steepCount = m_stretches[index].isTooSteep() ? count + 1 : steepCount;
            return count < steepCount + mostStretchesOverALoop && index != entry;
        });
        const int exit = std::ssize(run) > steepCount ? run[steepCount] : run.back();
        run.resize(steepCount);

        const Stretch& first = m_stretches[entry];
        Device ride{Device::Kind::Ride, thresholdOf(first, 1)};
        double distance = first.span.to;
        double secondsIn = 0; ///< From the start of the stretch to the next step.
        for (const int index : run) {
            const Stretch& stretch = m_stretches[index];
            const double beamSpeed = m_course.pieces[index].beamSpeed;
            const double seconds =
                glm::distance(stretch.from, stretch.to) / (beamSpeed > 0 ? beamSpeed : m_level.car.topSpeed);
            const double span = stretch.span.to - stretch.span.from;
            for (; secondsIn < seconds; secondsIn += secondsPerRideStep) {
                const double share = secondsIn / seconds;
                ride.steps.push_back({{glm::mix(stretch.from, stretch.to, share), first.heading()},
                                      distance + span * share,
                                      stretch.station});
            }
            secondsIn -= seconds;
            distance += span;
            m_isRidden[index] = index != exit;
        }
        ride.exit = {{m_stretches[exit].from, m_stretches[exit].heading()}, linkTo(m_stage, exit, distance)};
        m_course.pieces[entry].devices.push_back(std::move(ride));
    }

    bool isDriven(int index) const {
        return index != noIndex && !m_isRidden[index] && !m_stretches[index].isTooSteep();
    }

    void link(int index) {
        const Stretch& own = m_stretches[index];
        Piece& piece = m_course.pieces[index];
        if (isDriven(own.next)) {
            piece.next = linkTo(m_stage, own.next, own.span.to);
        }
        if (isDriven(own.previous)) {
            const Span& span = m_stretches[own.previous].span;
            piece.previous = linkTo(m_stage, own.previous, own.span.from - (span.to - span.from));
        }
        std::set<int> nearby;
        for (const double side : {-1.0, 1.0}) {
            const std::span<const int> found =
                m_stage.course.near(own.middle() + rightOf(own.heading()) * (side * piece.room));
            nearby.insert(found.begin(), found.end());
        }
        for (const int other : nearby) {
            if (other != index && isDriven(index) && isDriven(other) && opensInto(index, other)) {
                piece.beside.push_back(linkTo(m_stage, other, own.span.from));
            }
        }
    }

    /// Whether a racer that leaves one by its side may be in the other. A road that only crosses is not near it round
    /// the lap, so there is no short cut there.
    bool opensInto(int index, int otherIndex) const {
        const Stretch& own = m_stretches[index];
        const Stretch& other = m_stretches[otherIndex];
        const double lap = m_level.route->length;
        const double apart =
            std::abs(other.span.from + lap * linkTo(m_stage, otherIndex, own.span.from).laps - own.span.from);
        const double scale = std::max({1.0, (own.span.to - own.span.from) / glm::distance(own.from, own.to),
                                       (other.span.to - other.span.from) / glm::distance(other.from, other.to)});
        if (apart > scale * (2 * cellSize + 2 * (own.halfWidth + other.halfWidth))) {
            return false;
        }
        return std::ranges::any_of(std::array{-1.0, 1.0}, [&](double side) {
            const double share = side * (m_course.pieces[index].room + 1) / own.halfWidth;
            const Vec3 a = own.from + own.fromSide * share;
            const Vec3 b = own.to + own.toSide * share;
            const std::optional<Span> shares = other.sharesOver(a, b, chassisHalfSize.x - 0.5);
            const Vec3 point = shares ? glm::mix(a, b, shares->from) : a;
            return shares && std::abs(other.under(point).y - point.y) < levelHeight / 2;
        });
    }

    bool isOverGap(int index) const {
        return index != noIndex && m_level.route->edges[m_stretches[index].edge].kind == EdgeKind::Jump &&
               !groundUnder(m_stretches[index]).found();
    }

    void openGaps(int way) {
        for (int index = 0; index < std::ssize(m_stretches); ++index) {
            if (isOverGap(index) && !isOverGap(m_stretches[index].onward(-way))) {
                openGap(runFrom(index, way, [this](std::ptrdiff_t /*count*/, int own) { return isOverGap(own); }), way);
            }
        }
    }

    /// The last one before a gap that faces it and can be reached, with the stretch that its foot is in.
    std::optional<std::pair<Strip, int>> rampInto(int gap, int way) const {
        const auto isNear = [](std::ptrdiff_t count, int /*index*/) { return count < mostStretchesFromRampToGap; };
        for (const int index : runFrom(m_stretches[gap].onward(-way), -way, isNear)) {
            const Stretch& stretch = m_stretches[index];
            for (const Device& device : m_course.pieces[index].devices) {
                const Placement& ramp = device.strip.start;
                const Vec3 foot = Placement{stretch.from, stretch.heading()}.toLocal(ramp.position);
                if (device.kind == Device::Kind::Ramp && way * glm::dot(ramp.forward, stretch.heading()) > 0.85 &&
                    foot.z > -2 && foot.z < flatDistance(stretch.from, stretch.to) + 2 && std::abs(foot.y) < 4 &&
                    std::abs(foot.x) <= m_course.pieces[index].room) {
                    return std::pair(device.strip, index);
                }
            }
        }
        return std::nullopt;
    }

    /// Plain ballistics from the lip, in u/s.
    double speedToClear(const Strip& ramp, const std::vector<int>& gap, int way) const {
        const Vec3 lip = ramp.start.toWorld({0, ramp.rise, ramp.length});
        double needed = 0;
        for (const int index : gap) {
            const Vec3& end = way > 0 ? m_stretches[index].to : m_stretches[index].from;
            const double run = flatDistance(end, lip);
            const double drop = lip.y + run * ramp.rise / ramp.length - end.y + allowedSinking;
            needed = std::max(needed, drop > 0 ? run * std::sqrt(gravity / 2 / drop) : infinity);
        }
        return needed;
    }

    /// A gap keeps its floor if no ramp leads into it, or if the racer could not clear it.
    void openGap(const std::vector<int>& gap, int way) {
        const auto takeOff = rampInto(gap.front(), way);
        if (!takeOff) {
            return;
        }
        const auto& [ramp, foot] = *takeOff;
        const double needed = speedToClear(ramp, gap, way);
        // The engine gives next to nothing beyond this.
        double available = 0.95 * m_level.car.topSpeed;
        const auto isRunUp = [](std::ptrdiff_t count, int /*index*/) {
            return count < runUpStretches + mostStretchesFromRampToGap;
        };
        for (const int before : runFrom(gap.front(), -way, isRunUp)) {
            available = std::max(available, way * m_course.pieces[before].beamSpeed);
        }
        if (needed > available) {
            const std::string cause =
                needed < infinity
                    ? fmt::format("needs {:.0f} u/s to clear it, and reaches {:.0f} u/s", needed, available)
                    : "cannot fly high enough to clear it";
            m_course.problems.push_back({"virtualboy-jump", Severity::Warning,
                                         "The Virtual Boy ROM bridges this gap, since its racer " + cause,
                                         ramp.start.position});
            return;
        }
        const double speed = std::max(std::min(1.1 * available, m_level.car.topSpeed), 1.1 * needed);
        for (const int index : gap) {
            m_course.pieces[index].rescues[way > 0 ? 0 : 1] = {
                ramp.start, linkTo(m_stage, foot, m_stretches[index].span.from), speed};
        }
    }

    const Level& m_level;
    const Stage& m_stage;
    const std::vector<Stretch>& m_stretches;
    std::vector<bool> m_isRidden;
    RomCourse m_course;
};

} // namespace

RomCourse surveyForRom(const Level& level, const Stage& stage) {
    return Surveyor(level, stage).survey();
}

} // namespace chicane::vb
