#include "formats/json/json_reader.h"
#include "formats/track/track_file.h"
#include "tests/bench/bench.h"

#include <nlohmann/json.hpp>

namespace chicane::bench {

void jsonParsers(const AssetsPointer& assets) {
    const std::string text = writeTrack(busyMap(*assets, maxMapCells));
    const auto rateOf = [&](const std::function<void()>& work) -> Contender {
        return [&text, work] { return static_cast<double>(text.size()) / (1 << 20) / secondsTakenBy(work); };
    };
    const Contender other = rateOf([&] { std::ignore = nlohmann::json::parse(text); });
    compare("Parsing the largest map", "readJson",
            rateOf([&] { std::ignore = readJson(text, [](const JsonNode&) {}); }), "nlohmann/json", other, "MiB");
    compare("Reading all of it, against only parsing it", "readTrack", rateOf([&] { readTrack(text).value(); }),
            "nlohmann/json", other, "MiB");
}

} // namespace chicane::bench
