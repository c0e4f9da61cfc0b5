#include "formats/packs/virtualboy/rom/rom_image.h"

#include "formats/io/files.h"
#include "formats/packs/virtualboy/rom/rom_track.h"

#include <QRegularExpression>
#include <QtEndian>

#include <bit>

namespace chicane::vb {
namespace {

constexpr std::size_t leastRomBytes = std::size_t{64} << 10;
constexpr std::size_t mostRomBytes = std::size_t{16} << 20;
constexpr qsizetype trailerBytes = 0x220;
constexpr qsizetype handlerBytes = 16;

/// In the capitals, digits and few signs that the font has.
QByteArray inRomLetters(const std::string& text, qsizetype longest, const QString& otherwise) {
    QString letters = QString::fromStdString(text).normalized(QString::NormalizationForm_KD).toUpper();
    letters.remove(QRegularExpression(R"(\p{M})")).replace(QRegularExpression("[^--Z]"), " ");
    letters = letters.simplified().left(longest);
    return (letters.isEmpty() ? otherwise : letters).toLatin1();
}

/// The header and the handlers, which end every ROM. Only the display's interrupt and the reset have any.
QByteArray trailerOf(const std::string& packName, const QByteArray& program) {
    constexpr qsizetype titleBytes = 20;
    constexpr qsizetype displayHandlerAt = 0x60;
    const QByteArray maker = "CH";
    const QByteArray game = "VCHE";
    const QByteArray title = inRomLetters(packName, titleBytes, "CHICANE").leftJustified(titleBytes, ' ');
    const QByteArray header = title + QByteArray(5, '\0') + maker + game;
    const QByteArray withInterrupt =
        header.leftJustified(displayHandlerAt, '\0') + program.mid(handlerBytes, handlerBytes);
    return withInterrupt.leftJustified(trailerBytes - handlerBytes, '\0') + program.left(handlerBytes);
}

} // namespace

Result<QByteArray> buildRom(const std::string& packName, std::span<const StagedTrack> tracks) {
    constexpr qsizetype longestTitle = 30;
    const QByteArray program = readFile(":/virtualboy/program.bin").value();
    RomWriter rom(program);
    constexpr qsizetype longestName = 26;
    const long directory = rom.reserve(4 * (2 + std::ssize(tracks)));
    RomWriter entries({});
    entries.words(rom.text(inRomLetters(packName, longestTitle, "CHICANE")), tracks.size());
    for (std::size_t index = 0; index < tracks.size() && std::cmp_less(rom.bytes.size(), mostRomBytes); ++index) {
        const auto& [level, stage] = tracks[index];
        const long name = rom.text(inRomLetters(level->name, longestName, QString("TRACK %1").arg(index + 1)));
        entries.words(writeRomTrack(*level, stage, name, rom));
    }
    rom.fillIn(directory, entries.bytes);
    const std::size_t size = std::max(leastRomBytes, std::bit_ceil<std::size_t>(rom.bytes.size() + trailerBytes));
    if (size > mostRomBytes) {
        return fail("The tracks take more than the 16 MiB that a Virtual Boy ROM holds");
    }
    return rom.bytes.leftJustified(static_cast<qsizetype>(size) - trailerBytes, '\xFF') + trailerOf(packName, program);
}

} // namespace chicane::vb
