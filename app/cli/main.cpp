#include "app/cli/commands.h"
#include "core/edits/roads/track_styles.h"
#include "core/edits/terrain/landscapes.h"
#include "core/model/names.h"
#include "formats/heights/height_file.h"
#include "formats/packs/pack_export.h"

#include "app/cli/heap.h"
#include "core/model/limits.h"
#include <CLI/CLI.hpp>
#include <QCoreApplication>

using namespace chicane;
using namespace chicane::cli;

namespace {

constexpr int exitProblems = 1;
constexpr int exitCannotRun = 2;

using Command = Result<Report> (*)(const Options&);

CLI::IsMember isTarget() {
    std::vector<std::string> names{"all"};
    for (const PackTarget* target : allTargets()) {
        names.emplace_back(target->id);
    }
    return CLI::IsMember(names);
}

template <typename Enum>
CLI::IsMember isNameOf() {
    constexpr auto names = namesOf(Enum{});
    return CLI::IsMember(std::vector<std::string>(names.begin(), names.end()));
}

void describeGenerate(CLI::App* command, Options& options) {
    GeneratorSettings& settings = options.generator;
    command->option_defaults()->always_capture_default();
    command->add_option("-o,--output", options.output, "The .track file to write")->required();
    command->add_option("--seed", settings.seed, "The same seed gives the same track");
    command
        ->add_option("--style", options.style,
                     "A city of tiles, a circuit of free-form road, a rally stage through hills, or a lap of stunts")
        ->check(isNameOf<TrackStyle>());
    command->add_option("--theme", options.theme,
                        "How it looks: city, meadow, desert, alpine, space, or one of the tile set's");
    command->add_option("--length", settings.length, "About this many road tiles");
    command->add_option("--mode", options.mode, "The kind of race; by default, a sprint for a rally and else a circuit")
        ->check(isNameOf<RaceMode>());
    command->add_option("--curviness", settings.curviness, "From 0 to 1");
    command->add_option("--jumps", settings.jumpsPerHundredTiles, "River jumps to each 100 road tiles");
    command->add_option("--name", options.name, "The track's name");
}

void describeTerrain(CLI::App* command, Options& options) {
    TerrainOptions& own = options.terrain;
    command->add_option("TRACK", options.input, "The .track file to change")->required();
    CLI::Option* heights =
        command->add_option("--heights", own.heights, "A .png, a raw 16-bit .raw or .r16, or an SRTM .hgt");
    command
        ->add_option("--spacing", own.spacing,
                     "Metres from one sample to the next; by default an .hgt's own, or what covers the map")
        ->needs(heights);
    command->add_option("--range", own.range, "LOW,HIGH: the metres of black and white; by default 0,100")
        ->delimiter(',')
        ->needs(heights);
    command->add_option("--encoding", own.encoding, "How a picture's colours stand for heights")
        ->check(isNameOf<HeightEncoding>())
        ->needs(heights);
    command->add_option("--from", own.first, "COLUMN,ROW: the sample at the map's north-west corner")
        ->delimiter(',')
        ->needs(heights);
    command->add_flag("--paint", own.paints, "Paint forest, rock and snow on the heights")->needs(heights);
    CLI::Option* style = command->add_option("--style", own.style, "The land to generate")
                             ->check(isNameOf<LandStyle>())
                             ->excludes(heights);
    command->add_option("--seed", options.generator.seed, "The same seed gives the same land")->needs(style);
    command->add_option("--sea", own.seaMetres, "The sea's level, in metres above y = 0");
    command->add_option("--theme", options.theme, "Change the track's theme too");
    command->add_flag("--lay-roads", own.laysRoads,
                      "Lay the arc roads on the new ground; otherwise they keep their heights");
}

void describeTileSet(CLI::App* command, Options& options) {
    command->add_option("MODEL", options.inputs, "A kit's folder or ZIP, or .glb, .gltf, .obj, .vox or .grd files")
        ->required();
    command->add_option("-o,--output", options.output, "The .tileset file to write or add to")->required();
    command->add_option("--as", options.use, "What they become; by default, what each looks like")
        ->check(isNameOf<ArtKind>());
    command->add_option("--fit", options.fit, "Fit each tile to one cell on its own, and not to the kit's grid")
        ->check(isNameOf<Fit>());
    command
        ->add_option("--cell", options.cellWidth, "The width of a cell in the models' units; by default, it is found")
        ->check(CLI::Range(cellSize / modelScaleRange.most, cellSize / modelScaleRange.least));
    command->add_option("--name", options.name, "The set's name; by default, the file's");
}

void describeCommands(CLI::App& app, Options& options, Command& chosen) {
    const auto add = [&](const char* name, const char* job, Command run) {
        CLI::App* command = app.add_subcommand(name, job)->callback([&chosen, run] { chosen = run; });
        command->add_flag("--json", options.json, "Print one JSON object instead of text");
        return command;
    };
    const auto addTrackOptions = [&](CLI::App* command) {
        command->add_flag("--force", options.force, "Write over a file that exists");
        command->add_option("--tileset", options.tileSet, "A .tileset whose tiles come before the built-in ones");
    };
    const auto addSubject = [&](CLI::App* command, const std::string& others = {}) {
        command->add_option("FILE", options.input, "A .track, or a .zip or .romfs pack" + others)->required();
        command->add_option("--track", options.track, "Which of a pack's tracks, from 1")
            ->check(CLI::Range(1, 1'000'000));
    };

    CLI::App* command = add("new", "Make a new track", newTrack);
    command->add_option("-o,--output", options.output, "The .track file to write")->required();
    command->add_option("--size", options.size, "Cells along each side of the map")->capture_default_str();
    command->add_option("--road", options.roads, R"(A stroke of the road brush, such as "2,2 9,2 9,6 2,6 2,2")");
    command
        ->add_option("--corners", options.widestCorner, "Use the tile set's wide corners, up to this many cells across")
        ->check(CLI::Range(1, maxPieceCells));
    command->add_option("--name", options.name, "The track's name; by default, the file's");
    addTrackOptions(command);

    command = add("generate", "Make a winding city track, a race circuit, a rally stage or a stunt track", generate);
    describeGenerate(command, options);
    addTrackOptions(command);

    describeTerrain(add("terrain", "Give a track generated land or real heights, in place of its terrain", setTerrain),
                    options);

    describeTileSet(
        add("tileset", "Make a tile set from models, or add them to one, finding each tile's road", makeTileSet),
        options);

    command = add("info", "Describe a track, a pack, a tile set, a model or a replay", info);
    addSubject(command, "; a .tileset; a .glb, .gltf, .obj, .vox or .grd; a .replay");
    command->add_option("--at", options.places, "X,Z: list the ground and the surfaces there. It may be repeated")
        ->allow_extra_args(false);

    command = add("check", "List a track's problems", checkTrack);
    command->add_option("TRACK", options.input, "A .track file")->required();
    command->add_option("--target", options.target, "Check this target's limits too")->check(isTarget());

    command = add("race", "Have computer drivers race a track or a pack", race);
    addSubject(command);
    command->add_option("--racers", options.racers, "How many cars")
        ->check(CLI::Range(1, maxRacers))
        ->capture_default_str();
    command->add_option("--laps", options.laps, "Laps of a circuit; by default, the track's")
        ->check(CLI::Range(1, maxLaps));

    command->add_option("--rounds", options.rounds, "Rounds of fetch; by default, the track's")
        ->check(CLI::Range(1, maxRounds));
    command->add_option("--skill", options.skill, "How well they drive")
        ->check(isNameOf<Skill>())
        ->capture_default_str();
    command->add_option("--car", options.car, "A preset in place of the track's car")->check(isNameOf<CarPreset>());
    command->add_option("--seed", options.raceSeed, "Varies the drivers' choices at forks")->capture_default_str();
    command->add_flag("--events", options.events, "List what happens: gates, laps, objects that are entered, crashes");

    add("analyse", "Race a track in many ways, to find jumps that fail, trouble spots and shortcuts", analyse)
        ->add_option("TRACK", options.input, "A .track file")
        ->required();

    command = add("export", "Write level packs", exportTracks);
    command->add_option("TRACK", options.inputs, "The .track files in the pack's order, or one .pack file of settings")
        ->required();
    command->add_option("--target", options.target, "The platform; with a .pack, in place of its own")
        ->check(isTarget());
    command->add_option("-o,--output", options.output, "The folder to write into; with a .pack, in place of its own");
    command->add_option("--name", options.name, "The pack's name; by default, the first file's");
    command->add_option("--author", options.author, "Who made it");

    command = add("merge", "Merge two versions of a track by cell and by object, as a git merge driver", merge);
    command->add_option("FILES", options.inputs, "BASE OURS THEIRS; the result replaces OURS")->required()->expected(3);
    command->add_option("--name", options.name, "What to call the file in messages, such as git's %P");

    command = add("convert",
                  "Import a real circuit, convert between tracks, Tiled maps and Neko scenes, or write a model, a "
                  "picture or the racing line",
                  convert);
    command
        ->add_option("IN", options.input,
                     "A .track, a Tiled map (.tmx, .tmj or .json), an .aerscene, or a circuit's .csv, .geojson, .gpx, "
                     ".kml or .svg")
        ->required();
    command->add_option("OUT", options.output, "A .track, .tmx, .tmj, .json, .aerscene, .glb, .png or .csv file")
        ->required();
    command->add_option("--track", options.circuit, "Which of a file's circuits, by name or by number from 1");
}

int print(const Result<Report>& report, bool asJson) {
    if (!report) {
        fmt::print(stderr, "chicane: {}\n", report.error().message);
        return exitCannotRun;
    }
    fmt::print("{}", asJson ? JsonText::tallObject(report->json).document() : report->text);
    if (std::fflush(stdout) != 0) {
        fmt::print(stderr, "chicane: cannot write to standard output\n");
        return exitCannotRun;
    }
    fmt::print(stderr, "{}", report->complaints);
    return report->passed ? 0 : exitProblems;
}

} // namespace

int main(int argc, char** argv) try {
    prepareHeap();
    const QCoreApplication qt(argc, argv);
    CLI::App app("Makes, checks, races and exports race tracks.", "chicane");
    app.set_version_flag("--version", "chicane " CHICANE_VERSION);
    app.require_subcommand(1);
    Options options;
    Command command = nullptr;
    describeCommands(app, options, command);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : exitCannotRun;
    }
    return print(command(options), options.json);
} catch (const std::exception& error) {
    std::fprintf(stderr, "chicane: %s\n", error.what());
    return exitCannotRun;
}
