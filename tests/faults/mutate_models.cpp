// Feeds damaged .vox, .grd and .pal files to their readers. It is built with sanitizers, which end it at a fault.

#include "core/geometry/random.h"
#include "formats/models/grd_file.h"
#include "formats/models/vox_file.h"

#include <QDirIterator>
#include <QFile>
#include <QtEndian>

using namespace chicane;

namespace {

struct Sample {
    QString format;
    QByteArray bytes;
};

/// Half of the time in a chunk that holds counts and ids, since most of a file is voxels and materials.
qsizetype anyOffset(const QByteArray& bytes, Random& random) {
    constexpr std::array ids{"VOX ", "SIZE", "XYZI", "nTRN", "nGRP", "nSHP", "LAYR", "_t", "_r"};
    const qsizetype anywhere = random.below(static_cast<int>(bytes.size()));
    if (random.chance(0.5)) {
        return anywhere;
    }
    const char* id = ids[random.below(ids.size())];
    const qsizetype chunk = std::max({qsizetype{0}, bytes.indexOf(id), bytes.indexOf(id, anywhere)});
    return std::min(chunk + random.below(48), bytes.size() - 1);
}

void mutate(QByteArray& bytes, Random& random) {
    constexpr std::array<qint32, 9> edges{0, 1, -1, 2, 255, 257, 1025, 0x7FFFFFFF, -0x7FFFFFFF - 1};
    const qsizetype offset = anyOffset(bytes, random);
    const int kind = random.below(10);
    if (kind < 4) {
        bytes[offset] = static_cast<char>(random.below(256));
    } else if (kind < 6) {
        bytes[offset] = static_cast<char>(bytes[offset] ^ (1 << random.below(8)));
    } else if (kind < 9 && offset + 4 <= bytes.size()) {
        qToLittleEndian(edges[random.below(edges.size())], bytes.data() + offset);
    } else {
        bytes.truncate(offset + 1);
    }
}

bool reads(const Sample& sample) {
    // A copy with no spare room, so that reading one byte too far is caught.
    const std::vector<char> exact(sample.bytes.begin(), sample.bytes.end());
    const QByteArray bytes = QByteArray::fromRawData(exact.data(), std::ssize(exact));
    if (sample.format == "vox") {
        return readVox(bytes).has_value();
    }
    return sample.format == "grd" ? readGrd(bytes, std::array<Colour, 9>{}).has_value() : readPal(bytes).has_value();
}

std::vector<Sample> samplesIn(const QString& folder) {
    VoxelModel model({3, 4, 5});
    model.palette[7] = Colour::fromHex(0x102030, true);
    model.set({2, 3, 0}, 7);
    std::vector<Sample> samples{{"vox", writeVox(model)},
                                {"grd", QByteArray::fromHex("000000010000000200000001 0001 0300")},
                                {"pal", QByteArray::fromHex("0001 3f800000 00000000 3f000000 3f800000")}};
    QStringList paths;
    for (QDirIterator file(folder, {"*.vox", "*.grd", "*.pal"}, QDir::Files, QDirIterator::Subdirectories);
         file.hasNext();) {
        paths.push_back(file.next());
    }
    paths.sort();
    constexpr qint64 largestBytes = 100'000;
    for (const QString& path : paths) {
        if (QFile file(path); file.size() < largestBytes && file.open(QIODevice::ReadOnly)) {
            samples.push_back({path.right(3), file.readAll()});
        }
    }
    return samples;
}

} // namespace

int main(int argc, char** argv) try {
    constexpr int roundsPerSample = 300;
    Random random(68);
    int accepted = 0;
    int refused = 0;
    for (const Sample& sample : samplesIn(argc > 1 ? argv[1] : "")) {
        if (!reads(sample)) {
            return 1;
        }
        for (int round = 0; round < roundsPerSample; ++round) {
            Sample damaged = sample;
            for (int left = 1 + random.below(3); left > 0; --left) {
                mutate(damaged.bytes, random);
            }
            ++(reads(damaged) ? accepted : refused);
        }
    }
    fmt::print("{} damaged files were read, and {} refused\n", accepted, refused);
    // If either were rare, the damage would not be reaching deep into the readers.
    return std::min(accepted, refused) > (accepted + refused) / 10 ? 0 : 1;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
