#include "formats/packs/virtualboy/rom/rom_track.h"

#include "core/simulation/physics/surface_feel.h"
#include "core/simulation/respawn.h"
#include "core/simulation/vehicle/drivetrain.h"
#include "formats/packs/virtualboy/rom/rom_course.h"

namespace chicane::vb {
namespace {

constexpr long pieceBytes = 100;
constexpr long stepBytes = 28;
constexpr int anglesPerTurn = 1 << 16;
constexpr int gearingCount = 64;

long fine(double units) {
    constexpr double farthest = 1e6;
    return std::lround(std::clamp(units, -farthest, farthest) * 256);
}

long ratio(double value) {
    return std::lround(value * 4096);
}

long pace(double unitsPerSecond) {
    return ratio(unitsPerSecond / romTicksPerSecond);
}

long pacePerTick(double unitsPerSecondSquared) {
    return pace(unitsPerSecondSquared / romTicksPerSecond);
}

/// The tangent of half the turn from one to the other. It is 0 at a dead end.
double skewBetween(const Stretch& first, const Stretch& second) {
    return glm::dot(second.heading(), rightOf(first.heading())) /
           std::max(0.5, 1 + glm::dot(second.heading(), first.heading()));
}

class RomTrackWriter {
public:
    RomTrackWriter(const Level& level, const Stage& stage, RomWriter& rom)
        : m_rom(rom),
          m_level(level),
          m_stage(stage),
          m_stretches(stage.course.stretches()),
          m_course(surveyForRom(level, stage)),
          m_lap(std::max(1L, std::lround(level.route->length))),
          m_pieces(rom.reserve(pieceBytes * std::ssize(m_stretches))) {}

    long write(long name) {
        // The prize is taken from this far off.
        constexpr long prizeReach = 10;
        constexpr double reverseShare = 0.3;
        for (std::size_t index = 0; index < m_stretches.size(); ++index) {
            writePiece(index);
        }
        std::vector<long> tail;
        for (const Steps& rival : rivalsOn(m_level, m_stage.course)) {
            tail.push_back(writeSteps(rival));
            tail.push_back(std::lround(rival.all.front().progress));
        }
        for (int segment = 0; segment < m_stage.segmentCount(); ++segment) {
            tail.push_back(writeSegment(segment));
        }
        // The racer finds its own piece from the first.
        const long start = writeSpot(Spot{gridSlot(m_level, maxRacers - 1, maxRacers), {0}});
        const CarSpec& car = m_level.car;
        // The rest of the table is for the speeds that beams give.
        const double gearingStep = car.topSpeed / 42;
        const long gearing = writeGearing(gearingStep);
        const long loose = writeLoose();

        const long address = m_rom.address();
        const bool hasLaps = m_stage.isClosed && m_level.mode == RaceMode::Circuit;
        const bool isFetch = m_level.playsFetch();
        const double tightestRadius =
            wheelbase * portable::cosDegrees(car.steeringLockDegrees) / portable::sinDegrees(car.steeringLockDegrees);
        m_rom.words(name, start, m_stage.segmentCount(), hasLaps ? m_level.laps : 1, m_stage.isClosed,
                    isFetch ? 2 * m_lap : m_lap, isFetch ? std::max(1L, m_lap - prizeReach) : 0,
                    pace(reverseShare * car.topSpeed), pacePerTick(car.braking),
                    std::lround(anglesPerTurn / (2 * pi * tightestRadius)), gearing, pace(gearingStep), loose,
                    m_level.loose.size());
        for (const long word : tail) {
            m_rom.words(word);
        }
        return address;
    }

private:
    void putPosition(const Vec3& world, RomWriter& out) const {
        const Vec3 place = m_stage.frame.toStage(world);
        out.words(fine(place.x), fine(-place.y), fine(place.z));
    }

    void putPlace(const Placement& placement) {
        putPosition(placement.position, m_rom);
        m_rom.words(StageFrame::yawOf(placement.forward, anglesPerTurn));
    }

    void putLink(const Link& link, RomWriter& out) const {
        out.words(link.stretch == noIndex ? 0 : m_pieces + pieceBytes * link.stretch, link.laps * m_lap);
    }

    void putStrip(const Strip& strip, RomWriter& out) const {
        constexpr double shortest = 0.25;
        const Vec3 heading = StageFrame::turned(unitOr(flat(strip.start.forward), {0, 0, 1}));
        const double length = std::max(strip.length, shortest);
        putPosition(strip.start.position, out);
        out.words(fine(length), fine(strip.room));
        out.halves(ratio(heading.x), ratio(heading.z),
                   ratio(std::clamp(strip.rise / length, -steepestGrade, steepestGrade)),
                   StageFrame::yawOf(strip.start.forward, anglesPerTurn));
    }

    void putLine(const Pixel& from, const Pixel& to, Shade shade) {
        m_rom.halves(from.x, from.y, from.z, to.x, to.y, to.z, static_cast<int>(shade));
    }

    // Each of these returns the address of what it wrote, or 0 if there is nothing to write.

    long writeSpot(const std::optional<Spot>& spot) {
        if (!spot) {
            return 0;
        }
        const long address = m_rom.address();
        putPlace(spot->placement);
        m_rom.words(pace(spot->speed));
        putLink(spot->link, m_rom);
        return address;
    }

    long writeSteps(const Steps& steps) {
        // The ROM works out a step in 16 bits, and no car goes so far in one.
        constexpr double longestGlide = 120;
        const long address = m_rom.address();
        for (std::size_t index = 0; index < steps.all.size(); ++index) {
            const bool isLast = index + 1 == steps.all.size();
            const std::size_t nextIndex = isLast ? steps.again.value_or(index) : index + 1;
            const Step& own = steps.all[index];
            const Step& next = steps.all[nextIndex];
            const long gain =
                std::lround(next.progress) - std::lround(own.progress) + (isLast && steps.again ? m_lap : 0);
            const double length = glm::distance(own.placement.position, next.placement.position);
            // A car that is teleported or put back moves much further than in the step before.
            const double before =
                index == 0 ? length : glm::distance(steps.all[index - 1].placement.position, own.placement.position);
            putPlace(own.placement);
            m_rom.words(isLast && !steps.again ? 0 : address + stepBytes * static_cast<long>(nextIndex), gain);
            m_rom.halves(m_stage.segmentOf(own.station), length < std::min(longestGlide, 2 * before + cellSize / 4));
        }
        return steps.all.empty() ? 0 : address;
    }

    long writeDevices(const std::vector<Device>& devices) {
        RomWriter records({});
        for (const Device& device : devices) {
            const Vec3 facing = StageFrame::turned(device.facing);
            const double origin = m_stage.frame.origin().y;
            putStrip(device.strip, records);
            records.words(static_cast<int>(device.kind), fine(device.heights.from - origin),
                          fine(device.heights.to - origin));
            records.halves(ratio(facing.x), ratio(-facing.y));
            const long steps = writeSteps({device.steps});
            records.words(ratio(facing.z), pace(device.strength), steps, writeSpot(device.exit));
        }
        m_rom.bytes += records.bytes;
        return m_rom.address() - records.bytes.size();
    }

    void writePiece(std::size_t index) {
        // Of the tyres' limit. The simulation's car slides before it reaches all of that.
        constexpr double usableGrip = 0.85;
        const Stretch& own = m_stretches[index];
        const Piece& piece = m_course.pieces[index];
        const SurfaceFeel feel = feelOf(piece.surface);
        RomWriter record({});
        putStrip({{own.from, own.heading()}, flatDistance(own.from, own.to), piece.room, own.to.y - own.from.y},
                 record);
        record.halves(ratio(own.bank()),
                      piece.previous.stretch == noIndex ? 0 : fine(skewBetween(m_stretches[own.previous], own)),
                      piece.next.stretch == noIndex ? 0 : fine(skewBetween(own, m_stretches[own.next])),
                      std::max(1L, pacePerTick(usableGrip * m_level.car.grip * feel.grip * gravity)),
                      ratio(feel.drag / romTicksPerSecond), std::lround(piece.beamAcross.from - 1),
                      std::lround(piece.beamAcross.to + 1), ratio(std::min(1.0, piece.beamGrip / romTicksPerSecond)));
        record.words(pace(piece.beamSpeed), m_stage.segmentOf(own.station), std::lround(own.span.from),
                     std::lround(own.span.to) - std::lround(own.span.from));
        for (const std::optional<Spot>& rescue : piece.rescues) {
            record.words(writeSpot(rescue));
        }
        putLink(piece.next, record);
        putLink(piece.previous, record);
        record.words(m_rom.address(), piece.beside.size());
        for (const Link& link : piece.beside) {
            putLink(link, m_rom);
        }
        record.words(writeDevices(piece.devices), piece.devices.size());
        m_rom.fillIn(m_pieces + pieceBytes * static_cast<long>(index), record.bytes);
    }

    long writeSegment(int index) {
        constexpr long headerBytes = 20;
        constexpr long lineBytes = 14;
        const std::vector<Line>& lines = m_stage.segments[index].lines;
        const Pixel anchor = m_stage.anchorOf(index);
        const long address = m_rom.address();
        m_rom.words(fine(anchor.x), fine(-anchor.y), fine(anchor.z), 0);
        m_rom.halves((headerBytes + lineBytes * std::ssize(lines) + 3) & ~3, lines.size());
        for (const Line& line : lines) {
            putLine(m_stage.frame.toPixels(line.from) - anchor, m_stage.frame.toPixels(line.to) - anchor, line.shade);
        }
        m_rom.align();
        return address;
    }

    /// What the simulation's drivetrain gives at full throttle, at each speed.
    long writeGearing(double step) {
        constexpr double lowestHertz = 80;
        constexpr double highestHertz = 300;
        constexpr double waveClockHertz = 5e6 / 32;
        constexpr int settlingTicks = 60;
        const long address = m_rom.address();
        Car car;
        for (int index = 0; index < gearingCount; ++index) {
            Pedals pedals;
            car.wheels[0].grounded = true;
            for (int tick = 0; tick < settlingTicks; ++tick) {
                pedals = runDrivetrain(m_level.car, 1, (index + 0.5) * step, car);
            }
            const double hertz = glm::mix(lowestHertz, highestHertz, (car.rpm - idleRpm) / (redlineRpm - idleRpm));
            m_rom.halves(pacePerTick(pedals.thrust), 2048 - std::lround(waveClockHertz / std::max(hertz, lowestHertz)));
        }
        return address;
    }

    /// One that rolls is a diamond, and any other a triangle.
    long writeLoose() {
        std::vector<std::pair<long, std::size_t>> outlines;
        for (const LooseBody& body : m_level.loose) {
            const int size = std::max(1, static_cast<int>(std::lround(body.radius)));
            const int waist = body.rolls ? -size : 0;
            std::vector<Pixel> corners{{-size, waist, 0}, {0, -2 * size, 0}, {size, waist, 0}, {0, 0, 0}};
            corners.resize(body.rolls ? 4 : 3);
            outlines.emplace_back(m_rom.address(), corners.size());
            for (std::size_t corner = 0; corner < corners.size(); ++corner) {
                putLine(corners[corner], corners[(corner + 1) % corners.size()], Shade::Bright);
            }
        }
        m_rom.align();
        const long address = m_rom.address();
        for (std::size_t index = 0; index < outlines.size(); ++index) {
            const LooseBody& body = m_level.loose[index];
            putPlace(body.placement);
            m_rom.words(fine(body.radius + chassisHalfSize.x + 1), ratio(body.mass / (body.mass + m_level.car.mass)),
                        outlines[index].first, outlines[index].second, 0, 0, 0);
        }
        return address;
    }

    RomWriter& m_rom;
    const Level& m_level;
    const Stage& m_stage;
    const std::vector<Stretch>& m_stretches;
    RomCourse m_course;
    long m_lap;    ///< In whole pixels.
    long m_pieces; ///< The address of the first.
};

} // namespace

long writeRomTrack(const Level& level, const Stage& stage, long name, RomWriter& rom) {
    return RomTrackWriter(level, stage, rom).write(name);
}

} // namespace chicane::vb
