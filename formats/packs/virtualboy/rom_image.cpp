#include "formats/packs/virtualboy/rom_image.h"

#include "formats/io/files.h"

#include <QRegularExpression>
#include <QtEndian>

#include <bit>

// program/layout.s describes these records and their units.
namespace chicane::vb {
namespace {

constexpr std::int32_t romAddress = 0x0700'0000;
constexpr std::size_t leastRomBytes = std::size_t{64} << 10;
constexpr std::size_t mostRomBytes = std::size_t{16} << 20;
constexpr qsizetype trailerBytes = 0x220;
constexpr qsizetype resetBytes = 16;

constexpr std::size_t slotBytes = 8192;
constexpr std::size_t segmentHeaderBytes = 12;
constexpr std::size_t stripBytes = 28;
constexpr std::size_t pieceBytes = stripBytes + 20;
constexpr std::size_t lineBytes = 14;

constexpr double romTicksPerSecond = 50;
constexpr int anglesPerTurn = 1 << 16;

long fine(double units) {
    return std::lround(units * 256);
}

long ratio(double value) {
    return std::lround(value * 4096);
}

long pace(double unitsPerSecond) {
    return ratio(unitsPerSecond / romTicksPerSecond);
}

/// In the capitals, digits and few signs that the font has.
QByteArray inRomLetters(const std::string& text, qsizetype longest, const QString& otherwise) {
    QString letters = QString::fromStdString(text).normalized(QString::NormalizationForm_KD).toUpper();
    letters.remove(QRegularExpression(R"(\p{M})")).replace(QRegularExpression("[^--Z]"), " ");
    letters = letters.simplified().left(longest);
    return (letters.isEmpty() ? otherwise : letters).toLatin1();
}

struct SegmentOffsets {
    std::size_t ramps;
    std::size_t lines;
    std::size_t end;
};

SegmentOffsets offsetsOf(const Segment& segment, std::size_t rampCount) {
    const std::size_t ramps = segmentHeaderBytes + pieceBytes * (segment.endStation - segment.firstStation);
    const std::size_t lines = ramps + stripBytes * rampCount;
    return {ramps, lines, lines + lineBytes * segment.lines.size()};
}

class RomWriter {
public:
    explicit RomWriter(QByteArray program) : bytes(std::move(program)) {}

    QByteArray bytes;

    long address() const { return romAddress + bytes.size(); }

    template <typename Size>
    void put(std::integral auto... values) {
        for (const Size value : {qToLittleEndian(static_cast<Size>(values))...}) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        }
    }

    void halves(std::integral auto... values) { put<std::int16_t>(values...); }
    void words(std::integral auto... values) { put<std::int32_t>(values...); }
    void align() { bytes.append(-bytes.size() & 3, '\0'); }
    void fillIn(long place, long value) { qToLittleEndian<std::int32_t>(value, bytes.data() + (place - romAddress)); }

    long text(const QByteArray& letters) {
        const long start = address();
        bytes.append(letters).append('\0');
        align();
        return start;
    }
};

class RomTrackWriter {
public:
    RomTrackWriter(RomWriter& rom, const StagedTrack& track)
        : m_rom(rom), m_level(*track.level), m_stage(track.stage), m_course(surveyForRom(m_level, m_stage)) {}

    /// Returns the track's address.
    long write(int number) {
        constexpr double gridSetback = 14;
        constexpr qsizetype longestName = 26;
        std::vector<long> segments;
        segments.reserve(m_stage.segments.size());
        for (int segment = 0; segment < m_stage.segmentCount(); ++segment) {
            segments.push_back(writeSegment(segment));
        }
        const Stretch& first = m_stage.course.stations().front();
        const long start = writeSpot(Spot{{first.from - first.heading() * gridSetback, first.heading()}});
        const long name = m_rom.text(inRomLetters(m_level.name, longestName, QString("TRACK %1").arg(number)));

        const long address = m_rom.address();
        const CarSpec& car = m_level.car;
        const bool hasLaps = m_stage.isClosed && m_level.mode == RaceMode::Circuit;
        // The simulation's thrust falls through the gears; this is about its mean.
        m_rom.words(name, start, segments.size(), hasLaps ? m_level.laps : 1, m_stage.isClosed, pace(car.topSpeed),
                    pace(0.75 * car.acceleration / romTicksPerSecond), pace(car.braking / romTicksPerSecond));
        for (const long segment : segments) {
            m_rom.words(segment);
        }
        return address;
    }

private:
    void writePlace(const Vec3& world) {
        const Vec3 place = m_stage.frame.toStage(world);
        m_rom.words(fine(place.x), fine(-place.y), fine(place.z));
    }

    long writeSpot(const std::optional<Spot>& spot) {
        if (!spot) {
            return 0;
        }
        const long address = m_rom.address();
        const int segment = m_stage.segmentOf(spot->station);
        writePlace(spot->placement.position);
        m_rom.words(StageFrame::yawOf(spot->placement.forward, anglesPerTurn), pace(spot->speed), segment,
                    spot->station - m_stage.segments[segment].firstStation);
        return address;
    }

    void writeStrip(const Placement& start, double length, double room, double rise) {
        const Vec3 heading = StageFrame::turned(start.forward);
        writePlace(start.position);
        m_rom.words(fine(length), fine(room));
        m_rom.halves(ratio(heading.x), ratio(heading.z), ratio(rise / length),
                     StageFrame::yawOf(start.forward, anglesPerTurn));
    }

    void writePiece(const Stretch& stretch, long rescue, long exit) {
        const Piece& piece = m_course.pieces[stretch.station];
        const std::span<const Stretch> stations = m_stage.course.stations();
        const bool isEnd = piece.exit || (!m_stage.isClosed && &stretch == &stations.back());
        const Vec3 onward = (isEnd ? stretch : stations[(stretch.station + 1) % stations.size()]).heading();
        // The tangent of half the turn.
        const double skew =
            glm::dot(onward, rightOf(stretch.heading())) / std::max(0.5, 1 + glm::dot(onward, stretch.heading()));
        const double bank = (stretch.fromSide.y + stretch.toSide.y) / (2 * stretch.halfWidth);
        writeStrip({stretch.from, stretch.heading()}, flatDistance(stretch.from, stretch.to), piece.room,
                   stretch.to.y - stretch.from.y);
        m_rom.halves(ratio(std::clamp(bank, -1.0, 1.0)), fine(skew), std::lround(piece.beamLeft - 1),
                     std::lround(piece.beamRight + 1));
        m_rom.words(pace(piece.beamSpeed), rescue, exit);
    }

    long writeSegment(int index) {
        const Segment& segment = m_stage.segments[index];
        const std::span<const Stretch> stations =
            m_stage.course.stations().subspan(segment.firstStation, segment.endStation - segment.firstStation);
        std::vector<std::pair<long, long>> spots;
        for (const Stretch& stretch : stations) {
            const long rescue = writeSpot(m_course.pieces[stretch.station].rescue);
            spots.emplace_back(rescue, writeSpot(m_course.pieces[stretch.station].exit));
        }

        const long address = m_rom.address();
        const std::vector<RampOutline>& ramps = m_course.ramps[index];
        const SegmentOffsets offsets = offsetsOf(segment, ramps.size());
        m_rom.halves(offsets.end, stations.size(), offsets.ramps, ramps.size(), offsets.lines, segment.lines.size());
        for (const Stretch& stretch : stations) {
            const auto [rescue, exit] = spots[stretch.station - segment.firstStation];
            writePiece(stretch, rescue, exit);
        }
        for (const RampOutline& ramp : ramps) {
            writeStrip(ramp.placement, ramp.length, ramp.width / 2 + chassisHalfSize.x, ramp.height);
        }
        for (const Line& line : segment.lines) {
            const Pixel from = m_stage.frame.toPixels(line.from);
            const Pixel to = m_stage.frame.toPixels(line.to);
            m_rom.halves(from.x, from.y, from.z, to.x, to.y, to.z, static_cast<int>(line.shade));
        }
        m_rom.align();
        return address;
    }

    RomWriter& m_rom;
    const Level& m_level;
    const Stage& m_stage;
    RomCourse m_course;
};

/// The header, empty interrupt handlers and the reset handler, which end every ROM.
QByteArray trailerOf(const std::string& packName, const QByteArray& program) {
    constexpr qsizetype titleBytes = 20;
    const QByteArray maker = "CH";
    const QByteArray game = "VCHE";
    const QByteArray title = inRomLetters(packName, titleBytes, "CHICANE").leftJustified(titleBytes, ' ');
    const QByteArray header = title + QByteArray(5, '\0') + maker + game;
    return header.leftJustified(trailerBytes - resetBytes, '\0') + program.left(resetBytes);
}

} // namespace

bool fitsInSlot(const Stage& stage, const RomCourse& course, int segment) {
    return offsetsOf(stage.segments[segment], course.ramps[segment].size()).end <= slotBytes;
}

Result<QByteArray> buildRom(const std::string& packName, std::span<const StagedTrack> tracks) {
    constexpr qsizetype longestTitle = 30;
    const QByteArray program = readFile(":/virtualboy/program.bin").value();
    RomWriter rom(program);
    const long directory = rom.address();
    rom.words(0, tracks.size());
    rom.bytes.append(4 * std::ssize(tracks), '\0');
    rom.fillIn(directory, rom.text(inRomLetters(packName, longestTitle, "CHICANE")));
    for (int index = 0; index < std::ssize(tracks); ++index) {
        rom.fillIn(directory + 8 + 4L * index, RomTrackWriter(rom, tracks[index]).write(index + 1));
    }

    const std::size_t size = std::max(leastRomBytes, std::bit_ceil<std::size_t>(rom.bytes.size() + trailerBytes));
    if (size > mostRomBytes) {
        return fail("The tracks take {} MiB, but a Virtual Boy ROM holds 16", (rom.bytes.size() >> 20) + 1);
    }
    return rom.bytes.leftJustified(static_cast<qsizetype>(size) - trailerBytes, '\xFF') + trailerOf(packName, program);
}

} // namespace chicane::vb
