#include "formats/packs/pack_export.h"
#include "formats/packs/switch/romfs.h"
#include "tests/support/fixtures.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

using namespace chicane;
using namespace chicane::test;

namespace {

constexpr const char* modules = CHICANE_PROGRAM_DIR "/../checkers";

/// What it has against the files; empty if nothing.
std::string objections(const QStringList& arguments) {
    const Run run =
        runProgram("node", QStringList{CHICANE_SOURCE_DIR "/tests/checkers/check.mjs", modules} + arguments);
    return run.exitCode == 0 ? "" : "Refused: " + run.err;
}

QStringList filesUnder(const QString& folder, const QString& pattern) {
    QStringList paths;
    for (QDirIterator walk(folder, {pattern}, QDir::Files, QDirIterator::Subdirectories); walk.hasNext();) {
        paths << walk.next();
    }
    return paths;
}

QStringList schema(const QString& name) {
    return {"schema", CHICANE_SOURCE_DIR "/docs/schemas/" + name + ".schema.json"};
}

} // namespace

/// A pack of all the samples, read by programs that are not ours.
class OutsideReadersTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QStringList m_samples = filesUnder(CHICANE_SOURCE_DIR "/resources/samples", "*.track");

private Q_SLOTS:
    void initTestCase() {
        if (!QFile::exists(QString(modules) + "/node_modules") || QStandardPaths::findExecutable("assimp").isEmpty()) {
            QSKIP("scripts/checkers installs the outside readers");
        }
        m_samples.sort();
        Pack pack{.name = "Cup", .author = "A \"B\" / Ç"};
        for (const QString& path : m_samples) {
            pack.tracks.push_back(sample(QFileInfo(path).baseName()));
        }
        pack.tracks.front().level.name = "../\"Côte\" d'Azur\n";
        QVERIFY(must(exportPack(pack, targetsNamed("all"), m_folder.path())).refusals.empty());
        QCOMPARE(runProgram("unzip", {"Cup.zip", "-d", "zip"}, m_folder.path()).exitCode, 0);
        QCOMPARE(objections({"romfs", m_folder.filePath("Cup.romfs"), m_folder.filePath("romfs")}), "");
    }

    void theKhronosValidatorAndAssimpAcceptEachModel() {
        const QStringList models = filesUnder(m_folder.filePath("zip"), "*.glb");
        QCOMPARE(models.size(), m_samples.size());
        QCOMPARE(objections(QStringList{"gltf"} + models), "");
        for (const QString& model : models) {
            const Run run = runProgram("assimp", {"info", model});
            QCOMPARE(run.exitCode, 0);
            VERIFY_CONTAINS(run.out, "Solid0-colonly");
        }
        must(writeFile(m_folder.filePath("bad.glb"), must(readFile(models[0])).replace("VEC2", "VEC4")));
        VERIFY_CONTAINS(objections({"gltf", m_folder.filePath("bad.glb")}), "Refused");
    }

    void everyExtractedPathAlsoOpensByHash() {
        const QByteArray image = must(readFile(m_folder.filePath("Cup.romfs")));
        const QDir root(m_folder.filePath("romfs"));
        const QStringList paths = filesUnder(root.path(), "*");
        QVERIFY(paths.size() > 20 * m_samples.size());
        for (const QString& path : paths) {
            QVERIFY2(must(extractFromRomfs(image, root.relativeFilePath(path))) == must(readFile(path)),
                     qPrintable(path));
            QVERIFY(root.relativeFilePath(path).contains(QRegularExpression("^[a-z0-9_./]+$")));
        }
    }

    void assimpOpensTheScenesModels() {
        const QStringList models = filesUnder(m_folder.filePath("romfs"), "*.obj").filter("orbit");
        QVERIFY(models.size() > 3);
        for (const QString& model : models) {
            QCOMPARE(runProgram("assimp", {"info", model}).exitCode, 0);
        }
    }

    void theSchemasDescribeTheJson() {
        const QStringList manifests = filesUnder(m_folder.path(), "manifest.json");
        const QStringList levels =
            filesUnder(m_folder.path(), "track.json") + filesUnder(m_folder.path(), "waypoints.json");
        QVERIFY(manifests.size() == 3 && levels.size() == 2 * m_samples.size());
        QCOMPARE(objections(schema("manifest") + manifests), "");
        QCOMPARE(objections(schema("level") + levels), "");
        QCOMPARE(objections(schema("track") + m_samples), "");

        const QString bad = m_folder.filePath("bad.track");
        must(writeFile(bad, must(readFile(samplePath("orbit"))).replace("\"radius\": 22", "\"radius\": -1")));
        VERIFY_CONTAINS(objections(schema("track") << bad), "/beams/0/radius");
    }
};

CHICANE_TEST(formats_outside_readers_test, OutsideReadersTest, QCoreApplication)
#include "outside_readers_test.moc"
