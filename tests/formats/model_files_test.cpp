#include "formats/models/model_file.h"
#include "formats/models/vox_file.h"
#include "tests/support/fixtures.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QtEndian>

using namespace chicane;
using namespace chicane::test;

namespace {

QByteArray integers(std::initializer_list<qint32> values) {
    QByteArray bytes(4 * std::ssize(values), 0);
    qToLittleEndian<qint32>(values.begin(), std::ssize(values), bytes.data());
    return bytes;
}

QByteArray chunk(const char* id, const QByteArray& content) {
    return id + integers({static_cast<qint32>(content.size()), 0}) + content;
}

QByteArray voxFile(int version, const QByteArray& chunks) {
    return "VOX " + integers({version}) + "MAIN" + integers({0, static_cast<qint32>(chunks.size())}) + chunks;
}

QByteArray dotOf(int colour) {
    return chunk("SIZE", integers({1, 1, 1})) + chunk("XYZI", integers({1, colour << 24}));
}

QByteArray transform(int id, int child, const QByteArray& position) {
    return chunk("nTRN", integers({id, 0, child, -1, -1, 1, 1, 2}) + "_t" +
                             integers({static_cast<qint32>(position.size())}) + position);
}

QByteArray twoDots(const QByteArray& secondPosition) {
    return dotOf(1) + dotOf(2) + transform(0, 1, "0 0 0") + chunk("nGRP", integers({1, 0, 2, 2, 3})) +
           chunk("nSHP", integers({2, 0, 1, 0, 0})) + transform(3, 4, secondPosition) +
           chunk("nSHP", integers({4, 0, 1, 1, 0}));
}

std::uint32_t hexOf(Colour colour) {
    return colour.red << 16 | colour.green << 8 | colour.blue;
}

std::uint32_t colourAt(const Mesh& mesh, std::size_t triangle) {
    const glm::vec2 uv =
        (mesh.vertices[3 * triangle].uv + mesh.vertices[3 * triangle + 1].uv + mesh.vertices[3 * triangle + 2].uv) /
        3.0F;
    const glm::ivec2 texel = uv * glm::vec2{mesh.texture.width, mesh.texture.height};
    return hexOf(mesh.texture.at(texel.x, texel.y));
}

Vec3 vectorOf(const QJsonValue& list) {
    return {list[0].toDouble(), list[1].toDouble(), list[2].toDouble()};
}

Vec3 vectorOf(const QString& text) {
    return {text.section(',', 0, 0).toDouble(), text.section(',', 1, 1).toDouble(), text.section(',', 2, 2).toDouble()};
}

constexpr const char* square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

} // namespace

class ModelFilesTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    Result<ModelFile> load(const QString& name, const QByteArray& bytes) const {
        must(writeFile(m_folder.filePath(name), bytes));
        return loadModel(m_folder.filePath(name));
    }

    Mesh meshOf(const QByteArray& text) const { return std::get<Mesh>(must(load("model.obj", text)).model); }

private Q_SLOTS:
    void everyRealFileGivesItsExpectedFigures() {
        SKIP_WITHOUT_DATA();
        QStringList lines = QString(must(readFile(dataPath("EXPECTED.tsv")))).split('\n', Qt::SkipEmptyParts);
        const QStringList columns = lines.takeFirst().split('\t');
        QVERIFY(lines.size() > 40);
        for (const QString& line : lines) {
            const auto wanted = [&](const QString& column) {
                return line.section('\t', columns.indexOf(column), columns.indexOf(column));
            };
            const Run run = runProgram(CHICANE_PROGRAM_DIR "/chicane", {"info", "--json", dataPath(wanted("file"))});
            QVERIFY2(run.exitCode == 0, run.err.c_str());
            const QJsonValue info = QJsonDocument::fromJson(QByteArray::fromStdString(run.out)).object();
            const auto compare = [&](const char* key, const char* column) {
                const Vec3 got = info[key].isArray() ? vectorOf(info[key]) : Vec3{info[key].toDouble(-1), 0, 0};
                QVERIFY2(glm::distance(got, vectorOf(wanted(column))) < 1e-5, qPrintable(wanted("file") + " " + key));
            };
            if (wanted("kind") == "obj") {
                for (const char* key : {"vertices", "triangles", "min", "max"}) {
                    compare(key, key);
                }
            } else if (wanted("kind") == "grd") {
                compare("voxels", "voxels");
                compare("box", "first_size");
            } else {
                for (const char* key : {"version", "models", "instances", "min"}) {
                    compare(key, key);
                }
                compare("storedVoxels", "voxels");
                compare("firstSize", "first_size");
                compare("visibleInstances", "visible");
                compare("placedVoxels", "placed");
                compare("voxels", "cells");
                const Vec3 size = vectorOf(wanted("size"));
                COMPARE_NEAR(vectorOf(info["size"]), Vec3(size.x, size.z, size.y), 0);
            }
        }
    }

    void aVoxAndAGrdOfOneCarAgreeColourForColour() {
        SKIP_WITHOUT_DATA();
        const auto cars = std::get<VoxelModel>(must(loadModel(dataPath("roll_racers/cars.vox"))).model);
        const auto colourCounts = [](const VoxelModel& model, std::map<std::uint32_t, int>& counts, int step) {
            model.forEachFilled([&](const Voxel&, std::uint8_t index) { counts[hexOf(model.palette[index])] += step; });
        };
        std::map<std::uint32_t, int> difference;
        colourCounts(cars, difference, 1);
        for (const QString name : {"cia", "lol", "ok", "top"}) {
            colourCounts(std::get<VoxelModel>(must(loadModel(dataPath("roll_racers/" + name + ".grd"))).model),
                         difference, -1);
        }
        QVERIFY(difference.size() > 5);
        QVERIFY(std::ranges::all_of(difference, [](const auto& entry) { return entry.second == 0; }));
    }

    void anObjHasTheColoursOfTheVoxThatItWasExportedFrom() {
        SKIP_WITHOUT_DATA();
        const auto mesh = std::get<Mesh>(must(loadModel(dataPath("obj/magicavoxel/2x2x2-colors.obj"))).model);
        auto voxels = std::get<VoxelModel>(must(loadModel(dataPath("obj/magicavoxel/2x2x2-colors.vox"))).model);
        voxels = voxels.part(voxels.filledBox());
        for (std::size_t triangle = 0; triangle < mesh.triangleCount(); ++triangle) {
            const std::span corners(&mesh.vertices[3 * triangle], 3);
            const Vec3 inside =
                (corners[0].position + corners[1].position + corners[2].position) / 3.0F - corners[0].normal * 0.05F;
            QCOMPARE(colourAt(mesh, triangle), hexOf(voxels.palette[voxels.at((inside - mesh.bounds.min) * 10.0)]));
        }
    }

    void theDefaultPaletteOverlapsAndOldFrames() {
        const VoxelModel late = must(readVox(voxFile(150, twoDots("0 0 0"))));
        QCOMPARE(late.at({0, 0, 0}), 2);
        QCOMPARE(must(readVox(voxFile(200, twoDots("0 0 0")))).at({0, 0, 0}), 1);
        for (const auto& [index, colour] :
             {std::pair(1, 0xFFFFFFU), {2, 0xFFFFCCU}, {215, 0x000033U}, {216, 0xEE0000U}, {255, 0x111111U}}) {
            QCOMPARE(hexOf(late.palette[index]), colour);
        }
        const VoxelModel frames = must(readVox(voxFile(150, chunk("PACK", integers({2})) + dotOf(5) + dotOf(6))));
        QVERIFY(frames.filledCount() == 1 && frames.at({0, 0, 0}) == 5);
    }

    void badModelsGetAClearError() {
        const QByteArray vox = voxFile(150, twoDots("3 0 0"));
        const QByteArray grd = QByteArray::fromHex("000000010000000200000001 0001 0002");
        const QByteArray obj = QByteArray(square) + "f 1 2 3 4\n";
        const std::vector<std::tuple<QString, QByteArray, std::string>> cases{
            {"a.vox", {}, "a.vox: the file is empty"},
            {"a.grd", {}, "a.grd: the file is empty"},
            {"a.obj", {}, "a.obj: the file is empty"},
            {"a.vox", grd, "not a MagicaVoxel file"},
            {"a.grd", vox, "rename it to end in .vox"},
            {"a.obj", vox, "rename it to end in .vox"},
            {"a.grd", obj, "not a Cubos grid"},
            {"a.obj", grd, "not an OBJ file"},
            {"a.obj", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
            {"a.fbx", obj, "must be a .glb, .gltf, .obj, .vox or .grd"},
            {"a.vox", voxFile(300, dotOf(1)), "version 300"},
            {"a.vox", voxFile(150, {}), "no model"},
            {"a.vox", voxFile(150, twoDots("5000 0 0")), "from 1 to 1024"},
            {"a.vox", voxFile(150, chunk("SIZE", integers({300, 1, 1}))), "byte 20: the model is 300 x 1 x 1"},
            {"a.vox", voxFile(150, dotOf(1) + transform(0, 0, "0 0 0")), "runs in a circle"},
            {"a.vox", voxFile(150, dotOf(1) + transform(0, 9, "0 0 0")), "node 9"},
            {"a.grd", QByteArray::fromHex("000010000000100000001000"), "from 1 to 1024"},
            {"a.grd", grd + "x", "too long"},
            {"a.obj", square, "no faces"},
            {"a.obj", QByteArray(square) + "f 1 2", "line 5: a face needs three corners"},
            {"a.obj", QByteArray(square) + "f 1 2 5", R"(line 5: the corner "5")"},
            {"a.obj", QByteArray(square) + "f 1/1 2/1 3/1", R"(line 5: the corner "1/1")"},
            {"a.obj", "v 0 1,5 0\n", R"(line 1: "1,5" is not a number)"},
            {"a.obj", "v 0 nan 0\n", "line 1: nan is not from"},
            {"a.obj", QByteArray(square) + QByteArray("f 1 2 3 4 1 2\n").repeated(500'001), "2 million triangles"},
        };
        for (const auto& [name, bytes, cause] : cases) {
            VERIFY_CONTAINS(errorOf(load(name, bytes)), cause);
        }
        for (qsizetype size = 4; size < vox.size(); ++size) {
            VERIFY_CONTAINS(errorOf(readVox(vox.left(size))), "cut short");
        }
        for (qsizetype size = 1; size < grd.size(); ++size) {
            VERIFY_CONTAINS(errorOf(load("a.grd", grd.left(size))), "cut short");
        }
        VERIFY_CONTAINS(must(load("a.grd", grd)).warnings.at(0), "no .pal");
        must(writeFile(m_folder.filePath("a.pal"), "nonsense"));
        VERIFY_CONTAINS(errorOf(load("a.grd", grd)), "a.pal: this is not a Cubos palette");
    }

    void objColoursComeFromTexturesVerticesOrMaterials() {
        QImage picture(2, 2, QImage::Format_RGB32);
        picture.fill(0x0000FF);
        picture.setPixel(0, 0, 0x00FF00);
        QVERIFY(picture.save(m_folder.filePath("two words.png")));
        must(writeFile(m_folder.filePath("my paints.mtl"),
                       "\xEF\xBB\xBFnewmtl red\r\nKd 1 0 0\r\nnewmtl bright red\r\nKd 1 0.2 0.2\r\n"
                       "newmtl patterned\r\nKd 1 1 1\r\nmap_Kd C:\\art\\two words.png\r\n"));
        const Mesh mesh = meshOf("mtllib my paints.mtl\n" + QByteArray(square) +
                                 "vt 0 1\nvt 0.4 1\nvt 0 0.6\nvt 0.9 0.1\nusemtl red\nf 1 2 3\nusemtl patterned\n"
                                 "f 1/1 2/2 3/3\nf -4/4 -3/4 -2/4\nusemtl bright red\nf 1 2 3");
        QCOMPARE(colourAt(mesh, 0), 0xFF0000U);
        QCOMPARE(colourAt(mesh, 1), 0x00FF00U);
        QCOMPARE(colourAt(mesh, 2), 0x0000FFU);
        QCOMPARE(colourAt(mesh, 3), 0xFF7C7CU);
        QCOMPARE(colourAt(meshOf("v 0 0 0 1 0 1\nv 1 0 0 1 0 1\nv 0 1 0 1 0 1\nf 1 2 3\n"), 0), 0xFF00FFU);

        const ModelFile grey =
            must(load("grey.obj", "mtllib gone.mtl\nusemtl lost\n" + QByteArray(square) + "f 1 2 3 4\n"));
        QCOMPARE(grey.warnings.size(), 1U);
        VERIFY_CONTAINS(grey.warnings[0], "gone.mtl");
        VERIFY_CONTAINS(must(load("none.obj", "usemtl None\n" + QByteArray(square) + "f 1 2 3 4\n")).warnings.at(0),
                        R"("None")");
    }

    void anObjAsOtherExportersWriteIt() {
        QCOMPARE(meshOf(QByteArray(square) + "f 1 2 \\\r\n  3 4 # a quad\n# from C:\\art\\\nf 1 2 3\n").indices.size(),
                 9U);
        VERIFY_CONTAINS(errorOf(load("loud.obj", QByteArray(square) + "f 1 2 3\nF 1 3 4\n")), "must be in lower case");
        must(writeFile(m_folder.filePath("COMMA.MTL"), "newmtl red\nKd 0,5 0 0\n"));
        const QByteArray text = "mtllib COMMA.MTL COMMA.MTL\nusemtl red\n" + QByteArray(square) + "f 1 2 3\n";
        VERIFY_CONTAINS(must(load("comma.obj", text)).warnings.at(0), "decimal commas");
    }

    void aConcaveFaceKeepsItsShape() {
        const Mesh mesh = meshOf("v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6\n");
        double area = 0;
        for (std::size_t corner = 0; corner < mesh.vertices.size(); corner += 3) {
            const glm::vec3& first = mesh.vertices[corner].position;
            area += glm::length(glm::cross(mesh.vertices[corner + 1].position - first,
                                           mesh.vertices[corner + 2].position - first)) /
                    2;
        }
        COMPARE_NEAR(area, 3, 1e-6);
    }
};

CHICANE_TEST(formats_model_files_test, ModelFilesTest, QCoreApplication)
#include "model_files_test.moc"
