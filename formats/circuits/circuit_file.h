#pragma once

#include "core/edits/roads/survey.h"
#include "core/model/baked.h"

#include <QStringList>

namespace chicane {

using CircuitSurveys = std::vector<CircuitSurvey>;

/// Without their dots.
QStringList circuitSuffixes();
bool isCircuitPath(const QString& path);

/// Every line in the file, each with a name. There is at least one.
Result<CircuitSurveys> loadCircuits(const QString& path);

/// The one that has this name or this number from 1, or else the only one that has the words in a name. With nothing
/// asked for, there must be only one. An error lists them.
Result<CircuitSurvey> chooseCircuit(const CircuitSurveys& circuits, const std::string& asked);

/// The main way's racing line under the header x_m,y_m, in the coordinates that the circuit was imported from.
Result<QByteArray> racingLineCsv(const Baked& baked);

} // namespace chicane
