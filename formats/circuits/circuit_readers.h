#pragma once

#include "formats/circuits/circuit_file.h"

namespace chicane {

inline constexpr std::size_t maxSurveyPoints = 1'000'000;

Result<CircuitSurveys> readCircuitCsv(const QByteArray& bytes);
Result<CircuitSurveys> readGeoJson(const QByteArray& bytes);
Result<CircuitSurveys> readGpx(const QByteArray& bytes);
Result<CircuitSurveys> readKml(const QByteArray& bytes);
Result<CircuitSurveys> readSvgPaths(const QByteArray& bytes);

/// Turns points whose east and north are degrees of longitude and latitude into metres from the first of them.
Result<> projectFromDegrees(CircuitSurvey& survey);

} // namespace chicane
