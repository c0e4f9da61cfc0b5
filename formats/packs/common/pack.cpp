#include "formats/packs/common/pack.h"

#include <QRegularExpression>

namespace chicane {

QString Pack::fileStem() const {
    constexpr int longest = 60;
    QString stem = QString::fromStdString(name).trimmed().left(longest);
    // Half of an emoji is no character.
    stem.chop(!stem.isEmpty() && stem.back().isHighSurrogate() ? 1 : 0);
    stem.replace(QRegularExpression(R"([\x00-\x1f/\\:*?"<>|]|^\.)"), "_");
    return stem.isEmpty() ? "pack" : stem;
}

std::string Pack::slugOf(std::size_t track) const {
    constexpr int longest = 40;
    QString letters =
        QString::fromStdString(tracks[track].level.name).normalized(QString::NormalizationForm_KD).toLower();
    letters.remove(QRegularExpression(R"(\p{M})"));
    const QStringList words = letters.left(longest).split(QRegularExpression("[^a-z0-9]+"), Qt::SkipEmptyParts);
    return fmt::format("{:02}_{}", track + 1, words.empty() ? "track" : words.join('_').toStdString());
}

} // namespace chicane
