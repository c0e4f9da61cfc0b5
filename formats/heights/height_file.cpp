#include "formats/heights/height_file.h"

#include "formats/io/files.h"

#include <QBuffer>
#include <QImageReader>
#include <QRegularExpression>
#include <QtEndian>

namespace chicane {
namespace {

constexpr qint64 mostSamples = qint64{8000} * 8000;
constexpr float voidHeight = std::numeric_limits<float>::quiet_NaN();

Result<HeightMap> blankHeights(qint64 columns, qint64 rows) {
    if (columns < 2 || rows < 2 || columns * rows > mostSamples) {
        return fail("it is {} x {} samples, but must be at least 2 x 2, and at most 64 million in all", columns, rows);
    }
    return HeightMap{{columns, rows}, std::vector<float>(columns * rows)};
}

/// Neither format has a header, so only a square says how long its rows are.
Result<HeightMap> squareOf(const QByteArray& bytes) {
    const auto side = std::llround(std::sqrt(static_cast<double>(bytes.size()) / 2));
    if (2 * side * side != bytes.size()) {
        return fail("its {} bytes are not a square of 16-bit samples: it may be cut short, or not square",
                    bytes.size());
    }
    return blankHeights(side, side);
}

Result<HeightMap> readSrtm(const QByteArray& bytes, const QString& name) {
    constexpr double metresPerDegree = 111'195;
    constexpr qint16 srtmVoid = -32768;
    return squareOf(bytes).map([&](HeightMap map) {
        for (std::size_t index = 0; index < map.heights.size(); ++index) {
            const auto metres = qFromBigEndian<qint16>(bytes.constData() + 2 * index);
            map.heights[index] = metres == srtmVoid ? voidHeight : static_cast<float>(metres);
        }
        // It covers a degree each way, and is named after its south-west corner.
        if (const auto corner =
                QRegularExpression(R"(([NS])([0-8]\d)[EW]\d{3})", QRegularExpression::CaseInsensitiveOption)
                    .match(name);
            corner.hasMatch()) {
            const double latitude = corner.captured(2).toInt() * (corner.captured(1).toUpper() == "N" ? 1 : -1) + 0.5;
            map.spacing = Vec2{portable::cosDegrees(latitude), 1} * (metresPerDegree / (map.size.y - 1));
        }
        return map;
    });
}

Result<HeightMap> readRaw(const QByteArray& bytes) {
    return squareOf(bytes).map([&](HeightMap map) {
        for (std::size_t index = 0; index < map.heights.size(); ++index) {
            map.heights[index] = static_cast<float>(qFromLittleEndian<quint16>(bytes.constData() + 2 * index)) / 65535;
        }
        map.isGrey = true;
        return map;
    });
}

float heightOfPixel(const QRgba64& pixel, HeightEncoding encoding) {
    const double packed = pixel.red8() * 65536.0 + pixel.green8() * 256.0 + pixel.blue8();
    const double height = encoding == HeightEncoding::Grey         ? pixel.red() / 65535.0
                          : encoding == HeightEncoding::TerrainRgb ? packed / 10 - 10'000
                                                                   : packed / 256 - 32'768;
    return pixel.isTransparent() ? voidHeight : static_cast<float>(height);
}

Result<HeightMap> readPicture(QByteArray bytes, HeightEncoding encoding) {
    QBuffer buffer(&bytes);
    QImageReader reader(&buffer, "png");
    if (!reader.size().isValid()) {
        return fail("it is not a PNG picture, and its name does not end in .hgt, .raw or .r16");
    }
    return blankHeights(reader.size().width(), reader.size().height())
        .and_then([&](HeightMap map) -> Result<HeightMap> {
            const QImage image = reader.read();
            if (image.isNull()) {
                return fail("the picture cannot be read: {}", reader.errorString().toStdString());
            }
            map.isGrey = encoding == HeightEncoding::Grey;
            for (int y = 0; y < image.height(); ++y) {
                const QImage row = image.copy(0, y, image.width(), 1).convertToFormat(QImage::Format_RGBA64);
                for (int x = 0; x < image.width(); ++x) {
                    const QRgba64& pixel = reinterpret_cast<const QRgba64*>(row.constBits())[x];
                    if (map.isGrey && !pixel.isTransparent() &&
                        (pixel.red() != pixel.green() || pixel.red() != pixel.blue())) {
                        return fail("the pixel at {}, {} is not grey. If its colours stand for heights, name their "
                                    "encoding: terrain-rgb or terrarium",
                                    x, y);
                    }
                    map.heights[static_cast<std::size_t>(y) * image.width() + x] = heightOfPixel(pixel, encoding);
                }
            }
            return map;
        });
}

} // namespace

bool isRawHeightsPath(const QString& path) {
    return QStringList{"hgt", "raw", "r16"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

Result<HeightMap> loadHeights(const QString& path, HeightEncoding encoding) {
    const auto read = [&](const QByteArray& bytes) -> Result<HeightMap> {
        if (!isRawHeightsPath(path)) {
            return readPicture(bytes, encoding);
        }
        if (encoding != HeightEncoding::Grey) {
            return fail("only a picture has an encoding");
        }
        return path.endsWith(".hgt", Qt::CaseInsensitive) ? readSrtm(bytes, QFileInfo(path).fileName())
                                                          : readRaw(bytes);
    };
    return readFile(path).and_then(
        [&](const QByteArray& bytes) { return within(path.toStdString(), read(bytes).and_then(withVoidsFilled)); });
}

} // namespace chicane
