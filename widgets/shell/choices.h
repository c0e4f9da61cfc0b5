#pragma once

#include "widgets/document/wording.h"

#include <QSettings>

namespace chicane {

/// One of the values that a setting has a name for. Nothing if it is not set.
template <typename Enum>
std::optional<Enum> choiceIn(const QSettings& settings, const char* key) {
    const auto names = namesOf(Enum{});
    const auto found = std::ranges::find(names, settings.value(key).toString().toStdString());
    return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

inline Units unitsIn(const QSettings& settings) {
    return choiceIn<Units>(settings, "units").value_or(Units::Metric);
}

inline void setUnitsIn(QSettings& settings, Units units) {
    settings.setValue("units", textOf(nameOf(units)));
}

} // namespace chicane
