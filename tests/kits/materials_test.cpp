#include "core/level/level_file.h"
#include "formats/models/model_file.h"
#include "formats/packs/desktop/glb_file.h"
#include "tests/support/command_line.h"
#include "tests/support/made_gltf.h"

using namespace chicane;
using namespace chicane::test;

class MaterialsTest : public QObject {
    Q_OBJECT

    static constexpr QRgb red = 0xFFFF0000;
    static constexpr QRgb green = 0xFF00FF00;
    static constexpr QRgb blue = 0xFF0000FF;
    static constexpr QRgb white = 0xFFFFFFFF;

    QTemporaryDir m_folder;

    Result<ModelFile> load(const QByteArray& bytes, const QString& name = "a.glb") const {
        must(writeFile(m_folder.filePath(name), bytes));
        return loadModel(m_folder.filePath(name));
    }
    Mesh meshOf(const MadeGltf& made) const { return std::get<Mesh>(must(load(made.glb())).model); }
    static Mesh sharedMesh(const QString& name) {
        return std::get<Mesh>(must(loadModel(testFile("models/" + name))).model);
    }

    /// As the plan shows it, at shares of the mesh's width and depth.
    static QRgb seenAt(const Mesh& mesh, double x, double z) {
        const Vec3 point = mesh.bounds.min + mesh.bounds.size() * Vec3{x, 0, z};
        constexpr double speck = 1e-5;
        return planWithin(mesh, {point.x, point.z, speck, speck}, 1 / speck).pixel(0, 0);
    }

    static MadeGltf fourColours() {
        MadeGltf made;
        made.embedPicture({red, green, blue, white});
        return made;
    }

private Q_SLOTS:
    void objColoursAreLinearAndTintTheirPicture() {
        QCOMPARE(seenAt(sharedMesh("blender-kd.obj"), 0.5, 0.4), qRgb(64, 64, 64));
        QCOMPARE(seenAt(sharedMesh("tint.obj"), 0.5, 0.4), qRgb(124, 203, 124));
    }

    void objPictureOptionsCount() {
        const Mesh mesh = sharedMesh("offset.obj");
        for (const double x : {0.1, 0.9}) {
            for (const double z : {0.1, 0.9}) {
                QCOMPARE(seenAt(mesh, x, z),
                         QImage(testFile("models/four.png")).pixel(QImage(testFile("models/four.png")).width() - 1, 0));
            }
        }
    }

    void aDecalShowsTheRoadRoundIt() {
        const Mesh mesh = sharedMesh("decal.obj");
        QCOMPARE(seenAt(mesh, 0.5, 0.5), white);
        QCOMPARE(seenAt(mesh, 0.3, 0.5), qRgb(137, 137, 144));
    }

    void embeddedAndExternalPicturesAgree() {
        MadeGltf made = fourColours();
        const Mesh embedded = meshOf(made);
        QCOMPARE(seenAt(embedded, 0.2, 0.2), red);
        QCOMPARE(seenAt(embedded, 0.8, 0.2), green);
        QCOMPARE(seenAt(embedded, 0.2, 0.8), blue);

        made.file["images"] = {{{"uri", "my%20picture.png"}}};
        VERIFY_CONTAINS(must(load(made.gltf(), "a.gltf")).warnings.at(0), "picture.png is missing");
        QImage picture(1, 1, QImage::Format_RGB32);
        picture.fill(blue);
        picture.save(m_folder.filePath("my picture.png"));
        QCOMPARE(seenAt(std::get<Mesh>(must(load(made.gltf(), "a.gltf")).model), 0.2, 0.2), blue);
    }

    void picturesRepeatAtTheirOwnSize_data() {
        QTest::addColumn<int>("repeats");
        QTest::addColumn<int>("wrap");
        QTest::addColumn<QRgb>("inSecond"); // In the first quarter of the second copy along x.
        QTest::newRow("repeat") << 3 << 10497 << red;
        QTest::newRow("mirror") << 3 << 33648 << green;
        QTest::newRow("clamp") << 3 << 33071 << green;
        QTest::newRow("cut") << 900 << 10497 << red;
    }
    void picturesRepeatAtTheirOwnSize() {
        QFETCH(const int, repeats);
        QFETCH(const int, wrap);
        QFETCH(const QRgb, inSecond);
        MadeGltf made = fourColours();
        made.file["samplers"] = {{{"wrapS", wrap}, {"wrapT", wrap}}};
        made.file["textures"][0]["sampler"] = 0;
        made.colourTexture()["extensions"]["KHR_texture_transform"]["scale"] = {repeats, repeats};
        const Mesh mesh = meshOf(made);
        QCOMPARE(seenAt(mesh, 1.25 / repeats, 0.25 / repeats), inSecond);
        QCOMPARE(seenAt(mesh, 1 - 0.25 / repeats, 1 - 0.25 / repeats), white);
        QVERIFY(mesh.triangleCount() < 1000);
    }

    void aPictureIsShiftedAndTurned() {
        MadeGltf made = fourColours();
        made.colourTexture()["extensions"]["KHR_texture_transform"] = {{"offset", {0, 1}}, {"rotation", pi / 2}};
        QCOMPARE(seenAt(meshOf(made), 0.2, 0.2), blue);
        QCOMPARE(seenAt(meshOf(made), 0.8, 0.2), red);
    }

    void onlyWhatIsShownIsKeptOfAPicture() {
        MadeGltf made = fourColours();
        QImage large(1024, 1024, QImage::Format_RGB32);
        large.fill(red);
        made.file["images"][0]["bufferView"] = made.addView(pngBytes(large));
        QVERIFY(meshOf(made).texture.width >= 1024);
        made.colourTexture()["extensions"]["KHR_texture_transform"]["scale"] = {0.01, 0.01};
        QVERIFY(meshOf(made).texture.width < 20);
    }

    void vertexColoursBlendAcrossAFace() {
        MadeGltf made;
        made.primitive()["attributes"]["COLOR_0"] = made.addFloats("VEC3", {1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1});
        const Mesh mesh = meshOf(made);
        QCOMPARE(seenAt(mesh, 0.001, 0.5), red);
        COMPARE_NEAR(qRed(seenAt(mesh, 0.5, 0.2)), 188, 8);
        COMPARE_NEAR(qBlue(seenAt(mesh, 0.5, 0.2)), 188, 8);
    }

    void alphaIsCutOutOrBlendedThroughToPacks() {
        MadeGltf made;
        made.embedPicture({0x00FF0000, 0x60FF0000, 0xA0FF0000, red});
        QVERIFY(meshOf(made).opacity.empty());
        made.material()["alphaMode"] = "MASK";
        QCOMPARE(qAlpha(seenAt(meshOf(made), 0.8, 0.2)), 0);
        QCOMPARE(seenAt(meshOf(made), 0.2, 0.8), red);
        made.material()["alphaMode"] = "BLEND";
        made.material()["doubleSided"] = true;
        const auto mesh = std::make_shared<Mesh>(meshOf(made));
        QCOMPARE(seenAt(*mesh, 0.8, 0.2), 0x60FF0000U);
        QVERIFY(mesh->parts == std::vector<MeshPart>({{2, true, true}}));

        GlbFile written;
        const QByteArray glb = written.finish(written.addNode({.mesh = written.addMesh("a", *mesh)}));
        const Mesh again = std::get<Mesh>(must(load(glb)).model);
        QVERIFY(again.parts == mesh->parts);
        QCOMPARE(seenAt(again, 0.8, 0.2), 0x60FF0000U);

        Level level = baked(loopTrack()).level;
        level.carArt.wheel = mesh;
        const std::vector<std::uint8_t> bytes = writeLevel(level);
        const Level stored = readLevel(bytes).level.value_or(level);
        QVERIFY(stored.carArt.wheel != mesh && stored.carArt.wheel->parts == mesh->parts &&
                stored.carArt.wheel->opacity == mesh->opacity);
    }

    void whatIsUnlitOrEmissiveGlows() {
        MadeGltf made;
        QCOMPARE(meshOf(made).texture.texels[0].glow, 0);
        made.material()["extensions"]["KHR_materials_unlit"] = nlohmann::json::object();
        QCOMPARE(meshOf(made).texture.texels[0].glow, 255);
        made.material() =
            R"({"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, "emissiveFactor": [1, 0, 0]})"_json;
        QVERIFY(meshOf(made).texture.texels[0] == Colour::fromHex(red, true));
    }

    void nodesPlaceTheirPrimitives() {
        MadeGltf made;
        made.file["nodes"] =
            R"([{"translation": [10, 0, 0], "rotation": [0, 0.70710678, 0, 0.70710678], "children": [1]},
                                 {"matrix": [-2,0,0,0, 0,1,0,0, 0,0,3,0, 0,5,0,1], "mesh": 0}, {"mesh": 0}])"_json;
        nlohmann::json strip = made.primitive();
        strip["mode"] = 5;
        strip["attributes"]["POSITION"] = made.addFloats("VEC3", {0, 1, 0, 0, 1, 1, 1, 1, 0, 1, 1, 1});
        made.file["meshes"][0]["primitives"].push_back(strip);
        const Mesh mesh = meshOf(made);
        COMPARE_NEAR(mesh.bounds.min, Vec3(10, 5, 0), 1e-5);
        COMPARE_NEAR(mesh.bounds.max, Vec3(13, 6, 2), 1e-5);
        QCOMPARE(mesh.triangleCount(), 4U);
        // A mirror must not turn them over.
        QVERIFY(std::ranges::all_of(mesh.vertices, [](const Vertex& vertex) { return vertex.normal.y > 0.99; }));
    }

    void extensionsAndFaultsAreNamed() {
        MadeGltf made;
        made.file["extensionsUsed"] = {"KHR_texture_transform", "KHR_materials_clearcoat"};
        QCOMPARE(must(load(made.glb())).warnings,
                 std::vector<std::string>{"the extension KHR_materials_clearcoat is ignored"});
        const auto errorWith = [&](const char* place, const nlohmann::json& value) {
            MadeGltf changed;
            changed.file[nlohmann::json::json_pointer(place)] = value;
            return errorOf(load(changed.glb()));
        };
        VERIFY_CONTAINS(errorWith("/extensionsRequired/0", "KHR_draco_mesh_compression"),
                        "needs the extension KHR_draco_mesh_compression");
        VERIFY_CONTAINS(errorWith("/accessors/0/count", 5),
                        "a.glb: node 0: accessor 0: it reaches past the end of its buffer");
        VERIFY_CONTAINS(errorWith("/accessors/0/count", 7'000'000), "limit of 2 million triangles");
        VERIFY_CONTAINS(errorWith("/nodes/0/children/0", 0), "node 0 is in the scene twice");
        VERIFY_CONTAINS(errorWith("/nodes/0/mesh", 3), "it names mesh 3, which the file lacks");
        VERIFY_CONTAINS(errorWith("/asset/version", "1.0"), "only glTF 2");
        made.file["buffers"] = {{{"byteLength", 80}, {"uri", "gone.bin"}}};
        VERIFY_CONTAINS(errorOf(load(QByteArray::fromStdString(made.file.dump()), "a.gltf")),
                        "gone.bin, which is missing");
    }

    void damagedFilesAreReadOrRefused() {
        MadeGltf whole = fourColours();
        whole.primitive()["indices"] = whole.file["accessors"].size();
        whole.file["accessors"].push_back({{"bufferView", whole.addView({"\0\1\2\3", 4})},
                                           {"componentType", 5121},
                                           {"count", 4},
                                           {"type", "SCALAR"}});
        const nlohmann::json places = whole.file.flatten();
        int refused = 0;
        for (const auto& place : places.items()) {
            for (const nlohmann::json& value : R"([-1, 0, 2, 99, 4294967297, 1e30, "x", null, [], {}])"_json) {
                MadeGltf made = whole;
                made.file[nlohmann::json::json_pointer(place.key())] = value;
                refused += load(made.glb()) ? 0 : 1;
            }
        }
        Random random(68);
        for (int round = 0; round < 500; ++round) {
            QByteArray bytes = whole.glb();
            const int at = random.below(bytes.size());
            bytes[at] = static_cast<char>(random.below(256));
            refused += load(bytes) ? 0 : 1;
        }
        QVERIFY(refused > 300);
    }

    void realModelsHaveTheirTriangles() {
        SKIP_WITHOUT_DATA();
        for (const auto& [name, triangles] :
             {std::pair("straight", 44), {"bend", 260}, {"crossroad", 116}, {"curve", 308}}) {
            const QJsonValue report =
                CommandLine().json({"info", dataPath(QString("gltf/city-kit-roads/road-%1.glb").arg(name))});
            QCOMPARE(report["triangles"], triangles);
            QCOMPARE(report["warnings"], QJsonArray());
        }
        // The kit has this model in both formats.
        const Mesh gltf = std::get<Mesh>(must(loadModel(dataPath("gltf/kaykit/road_straight.gltf"))).model);
        const Mesh obj = std::get<Mesh>(must(loadModel(dataPath("obj/blender/road_straight.obj"))).model);
        for (const double x : {0.01, 0.2, 0.35, 0.5}) {
            QCOMPARE(seenAt(obj, x, 0.5), seenAt(gltf, x, 0.5));
        }
    }
};

CHICANE_TEST(kits_materials_test, MaterialsTest, QCoreApplication)
#include "materials_test.moc"
