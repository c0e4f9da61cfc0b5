#include "formats/models/grd_file.h"

#include "core/model/art/model.h"

#include <QtEndian>

namespace chicane {
namespace {

constexpr qsizetype headerBytes = 12;

template <typename Number>
Number numberAt(const QByteArray& bytes, qsizetype offset) {
    return qFromBigEndian<Number>(bytes.constData() + offset);
}

Result<Voxel> gridSizeOf(const QByteArray& bytes) {
    if (bytes.size() < headerBytes) {
        return fail("the file is cut short");
    }
    const Vec3 size{numberAt<quint32>(bytes, 0), numberAt<quint32>(bytes, 4), numberAt<quint32>(bytes, 8)};
    // The format has no mark of its own. Text and other formats read as sides of millions.
    if (std::max({size.x, size.y, size.z}) >= 1 << 24) {
        return fail("this is not a Cubos grid: it does not begin with a size");
    }
    return validateModelSize(size).and_then([&]() -> Result<Voxel> {
        const auto expected = static_cast<qsizetype>(headerBytes + 2 * size.x * size.y * size.z);
        if (bytes.size() != expected) {
            return fail("the file is {}: a grid of {} x {} x {} takes {} bytes, not {}",
                        bytes.size() < expected ? "cut short" : "too long", size.x, size.y, size.z, expected,
                        bytes.size());
        }
        return Voxel(size);
    });
}

/// Gives the file's colours, of which there may be 65,535, places in the model's palette as they are met.
class ColourPlaces {
public:
    ColourPlaces(std::span<const Colour> palette, GrdModel& grid) : m_palette(palette), m_grid(grid) {}

    std::uint8_t placeOf(quint16 index) {
        if (index != 0 && m_places[index] == 0) {
            m_places[index] = placeFor(colourOf(index));
        }
        return m_places[index];
    }

private:
    Colour colourOf(quint16 index) {
        if (index <= m_palette.size()) {
            return m_palette[index - 1];
        }
        ++m_grid.coloursMissing;
        return Colour::fromHex(0x010101 * (80 + index * 37 % 128));
    }

    std::uint8_t placeFor(Colour colour) {
        std::array<Colour, 256>& own = m_grid.model.palette;
        if (m_taken < 255) {
            own[++m_taken] = colour;
            return m_taken;
        }
        ++m_grid.coloursMerged;
        const auto miss = [&](const Colour& other) {
            return lengthSquared({other.red - colour.red, other.green - colour.green, other.blue - colour.blue});
        };
        return std::ranges::min_element(own.begin() + 1, own.end(), {}, miss) - own.begin();
    }

    std::span<const Colour> m_palette;
    GrdModel& m_grid;
    std::vector<std::uint8_t> m_places = std::vector<std::uint8_t>(1 << 16);
    std::uint8_t m_taken = 0;
};

} // namespace

Result<std::vector<Colour>> readPal(const QByteArray& bytes) {
    constexpr qsizetype colourBytes = 16;
    if (bytes.size() < 2 || bytes.size() != 2 + colourBytes * numberAt<quint16>(bytes, 0)) {
        return fail("this is not a Cubos palette, or it is cut short");
    }
    const auto channelAt = [&](qsizetype offset) {
        const auto share = numberAt<float>(bytes, offset);
        return static_cast<std::uint8_t>(share > 0 ? std::lround(std::min(share, 1.0F) * 255) : 0);
    };
    std::vector<Colour> palette;
    for (qsizetype offset = 2; offset < bytes.size(); offset += colourBytes) {
        palette.push_back({channelAt(offset), channelAt(offset + 4), channelAt(offset + 8)});
    }
    return palette;
}

Result<GrdModel> readGrd(const QByteArray& bytes, std::span<const Colour> palette) {
    const Result<Voxel> size = gridSizeOf(bytes);
    if (!size) {
        return failure(size);
    }
    GrdModel grid{VoxelModel(*size)};
    ColourPlaces places(palette, grid);
    qsizetype offset = headerBytes;
    for (Voxel at{0}; at.z < size->z; ++at.z) {
        for (at.y = 0; at.y < size->y; ++at.y) {
            for (at.x = 0; at.x < size->x; ++at.x, offset += 2) {
                grid.model.set(at, places.placeOf(numberAt<quint16>(bytes, offset)));
            }
        }
    }
    const auto filled = static_cast<std::int64_t>(grid.model.filledCount());
    if (filled == 0) {
        return fail("the model is empty");
    }
    return validateFilledCount(filled).map([&] { return std::move(grid); });
}

} // namespace chicane
