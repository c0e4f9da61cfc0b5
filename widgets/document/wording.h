#pragma once

#include "core/model/names.h"

#include "widgets/document/units.h"
#include <QLocale>
#include <QStringList>

/// The model's words as the window shows them.
namespace chicane {

inline QString textOf(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// "Circuit" for RaceMode::Circuit.
template <typename Enum>
QString labelOf(Enum value) {
    const QString name = textOf(nounOf(value));
    return name.front().toUpper() + name.mid(1);
}

/// For the name of an undo step: "Arc Road".
inline QString titleCase(QString label) {
    for (qsizetype space = label.indexOf(' '); space >= 0 && space + 1 < label.size();
         space = label.indexOf(' ', space + 1)) {
        label[space + 1] = label[space + 1].toUpper();
    }
    return label;
}

template <typename Enum>
QStringList labelsOf() {
    QStringList labels;
    for (std::size_t index = 0; index < namesOf(Enum{}).size(); ++index) {
        labels.push_back(labelOf(static_cast<Enum>(index)));
    }
    return labels;
}

/// "1 ramp", or "1,200 tiles".
inline QString counted(std::size_t count, std::string_view noun) {
    const QString number = QLocale(QLocale::English).toString(static_cast<qulonglong>(count));
    return QString("%1 %2%3").arg(number, textOf(noun), count == 1 ? "" : "s");
}

/// For a menu or button, which would take & as marking a key.
inline QString literalLabel(QString text) {
    return text.replace('&', "&&");
}

/// For a tool tip, which would take the text as HTML if it looked like it.
inline QString literalTip(const QString& text) {
    return "<p>" + text.toHtmlEscaped() + "</p>";
}

} // namespace chicane
