#pragma once

#include "core/edits/tiles/generator.h"
#include "formats/json/json_text.h"

#include <optional>
#include <string>
#include <vector>

namespace chicane::cli {

struct TerrainOptions {
    std::string heights;
    std::string style;
    std::string encoding = "grey";
    std::optional<double> spacing;
    std::optional<std::pair<double, double>> range;
    std::pair<int, int> first;
    std::optional<double> seaMetres;
    bool paints = false;
    bool laysRoads = false;
};

/// Every command's options; each reads only its own.
struct Options {
    std::vector<std::string> inputs;
    std::string input;
    std::string output;
    std::string target;
    std::string name;
    std::string author;
    std::string tileSet;
    std::string use;
    std::string fit;
    std::optional<double> cellWidth;
    int widestCorner = 1;
    std::vector<std::string> roads;
    GeneratorSettings generator;
    TerrainOptions terrain;
    std::string theme;
    std::vector<std::string> places;
    std::string mode; ///< Empty for the style's own.
    std::string style = "city";
    std::string circuit; ///< Which of a file's to import.
    std::string skill = "ace";
    std::string car;
    std::uint64_t raceSeed = 0;
    int size = 68;
    int racers = 4;
    std::optional<int> laps;
    std::optional<int> rounds;
    int track = 1;
    bool json = false;
    bool force = false;
    bool events = false;
};

/// What a command found. A command that could not run returns an error instead, and exits 2.
struct Report {
    JsonText::Members json;
    std::string text;
    std::string complaints; ///< For standard error.
    bool passed = true;     ///< If not, it exits 1.
};

Result<Report> newTrack(const Options& options);
Result<Report> generate(const Options& options);
Result<Report> setTerrain(const Options& options);
Result<Report> convert(const Options& options);
Result<Report> merge(const Options& options);
Result<Report> makeTileSet(const Options& options);
Result<Report> exportTracks(const Options& options);
Result<Report> info(const Options& options);
Result<Report> modelInfo(const Options& options);
Result<Report> tileSetInfo(const Options& options);
Result<Report> replayInfo(const Options& options);
Result<Report> checkTrack(const Options& options);
Result<Report> race(const Options& options);
Result<Report> analyse(const Options& options);

} // namespace chicane::cli
