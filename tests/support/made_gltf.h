#pragma once

#include <QImage>
#include <QtEndian>
#include <nlohmann/json.hpp>

#include "drawing/plan_painter.h"

namespace chicane::test {

/// A glTF of one square, from 0 to 1 in x and z and facing up, whose texture coordinates are its x and z.
struct MadeGltf {
    nlohmann::json file = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 6, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {}}]})"_json;
    QByteArray buffer;

    MadeGltf() {
        addFloats("VEC3", {0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0});
        addFloats("VEC2", {0, 0, 0, 1, 1, 1, 1, 0});
    }

    nlohmann::json& primitive() { return file["meshes"][0]["primitives"][0]; }
    nlohmann::json& material() { return file["materials"][0]; }
    nlohmann::json& colourTexture() { return material()["pbrMetallicRoughness"]["baseColorTexture"]; }

    std::size_t addView(const QByteArray& bytes) {
        file["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
        buffer.append(bytes).append(-buffer.size() & 3, 0);
        return file["bufferViews"].size() - 1;
    }

    /// One value for each of the square's corners.
    std::size_t addFloats(const char* type, const std::vector<float>& numbers) {
        const std::size_t view = addView({reinterpret_cast<const char*>(numbers.data()), std::ssize(numbers) * 4});
        file["accessors"].push_back({{"bufferView", view}, {"componentType", 5126}, {"count", 4}, {"type", type}});
        return file["accessors"].size() - 1;
    }

    /// Its texels are given row by row, two to a row.
    void embedPicture(const std::array<QRgb, 4>& texels) {
        const QImage picture(reinterpret_cast<const uchar*>(texels.data()), 2, 2, QImage::Format_ARGB32);
        file["images"] = {{{"bufferView", addView(pngBytes(picture))}, {"mimeType", "image/png"}}};
        file["textures"] = {{{"source", 0}}};
        colourTexture() = {{"index", 0}};
    }

    QByteArray gltf() const {
        nlohmann::json whole = file;
        whole["buffers"] = {{{"byteLength", buffer.size()},
                             {"uri", "data:application/octet-stream;base64," + buffer.toBase64().toStdString()}}};
        return QByteArray::fromStdString(whole.dump());
    }

    QByteArray glb() const {
        nlohmann::json whole = file;
        whole["buffers"] = {{{"byteLength", buffer.size()}}};
        QByteArray json = QByteArray::fromStdString(whole.dump());
        json.append(-json.size() & 3, ' ');
        const auto word = [](qsizetype number) {
            QByteArray bytes(4, 0);
            qToLittleEndian<quint32>(number, bytes.data());
            return bytes;
        };
        return "glTF" + word(2) + word(28 + json.size() + buffer.size()) + word(json.size()) + "JSON" + json +
               word(buffer.size()) + QByteArray("BIN", 4) + buffer;
    }
};

} // namespace chicane::test
