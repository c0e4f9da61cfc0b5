#include "formats/io/files.h"
#include "formats/packs/desktop/track_model.h"
#include "tests/support/fixtures.h"

#include <QStandardPaths>
#include <QTemporaryDir>

using namespace chicane;
using namespace chicane::test;

class GodotTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itImportsBodiesLightsAndNames() {
        const QString godot = QStandardPaths::findExecutable("godot3-server");
        if (godot.isEmpty()) {
            QSKIP("scripts/checkers installs godot3-server");
        }
        Track track = loopTrack();
        track.props.put({.id = "a", .model = {"city", "crate"}, .position = {300, 0, 300}, .tags = {"Big crate"}});
        track.props.put({.id = "b",
                         .model = {"city", "tree"},
                         .position = {330, 0, 300},
                         .body = PropBody::Scenery,
                         .tags = {"Tree_noimp"}});
        track.props.put({.id = "c", .position = {360, 0, 300}, .body = PropBody::Loose, .tags = {"Cone"}});
        const Baked named = baked(track);

        const QTemporaryDir folder;
        for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"}) {
            qputenv(variable, folder.filePath(".home").toUtf8());
        }
        must(writeFile(folder.filePath("project.godot"), "config_version=4\n"));
        must(writeFile(folder.filePath("track.glb"), must(trackModel(named))));
        // An export is the one command that waits for the import. It then fails, for want of a preset.
        runProgram(godot, {"--path", ".", "--export", "none", "none.pck"}, folder.path());
        const Run run = runProgram(godot, {"--path", ".", "-s", CHICANE_SOURCE_DIR "/tests/checkers/count_nodes.gd"},
                                   folder.path());

        const auto countOf = [out = QString::fromStdString(run.out)](const char* kind) {
            return static_cast<std::size_t>(out.count(QString("node|%1|").arg(kind)));
        };
        const Level& level = named.level;
        VERIFY_CONTAINS(run.out + run.err, "node|MeshInstance|Big crate|100.0 0.0 100.0");
        VERIFY_CONTAINS(run.out, "node|StaticBody|Big crate|100.0 0.0 100.0");
        VERIFY_CONTAINS(run.out, "node|MeshInstance|Tree noimp|");
        VERIFY_CONTAINS(run.out, "node|RigidBody|Body0|120.0 0.0 100.0");
        // One more of each is the grass, and no collider is left to be seen.
        QCOMPARE(countOf("StaticBody"), level.all(&Contents::solids).size() + 1);
        QCOMPARE(countOf("MeshInstance"), level.all(&Contents::meshes).size() + 1 + level.loose.size());
        QVERIFY(countOf("CollisionShape") > countOf("StaticBody"));
        QCOMPARE(countOf("OmniLight"), level.all(&Contents::lights).size());
    }
};

CHICANE_TEST(formats_godot_test, GodotTest, QCoreApplication)
#include "godot_test.moc"
