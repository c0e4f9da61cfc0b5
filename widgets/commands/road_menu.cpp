#include "core/edits/objects/arc_road_edits.h"
#include "core/edits/objects/chain_edits.h"
#include "core/edits/reference_edits.h"
#include "widgets/commands/menus.h"
#include "widgets/dialogs/style_dialog.h"

#include "core/edits/roads/pit_lane.h"
#include <QFileDialog>
#include <QImageReader>
#include <QInputDialog>

namespace chicane {
namespace {

void openStyles(const EditorParts& parts) {
    auto* dialog = parts.window.findChild<StyleDialog*>();
    dialog = dialog != nullptr ? dialog : new StyleDialog(parts.document, &parts.window);
    const std::vector<const ArcRoad*> selected = parts.document.selection().all<ArcRoad>(parts.document.track());
    dialog->showEntry(parts.document.baked()
                          .styles->of(selected.empty() ? parts.tools.arcRoadTool().like() : *selected.front())
                          .name);
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
}

void scalePicture(const EditorParts& parts) {
    const auto [from, to] = parts.tools.ruler().span().value_or(std::array<Vec3, 2>{});
    bool isTyped = false;
    const double metres =
        QInputDialog::getDouble(&parts.window, "Scale the Picture",
                                "The real distance along the ruler, in metres:", flatDistance(from, to) / unitsPerMetre,
                                0.1, 100'000, 1, &isTyped);
    const Track& track = parts.document.track();
    const QSize pixels = QImageReader(textOf(track.reference.value_or(ReferencePicture{}).path)).size();
    if (isTyped && parts.document.applyDespiteLocks("Scale the Picture",
                                                    withReferenceScaled(track, {pixels.width(), pixels.height()}, from,
                                                                        to, metres * unitsPerMetre))) {
        parts.tools.take("arc-road");
        parts.workspace.plan().frame(parts.document.track().size().bounds());
    }
}

void addStunts(const EditorParts& parts, QMenu* menu) {
    ToolBox& tools = parts.tools;
    for (const std::string_view name : namesOf(StuntPiece{})) {
        const StuntPiece piece = *fromName<StuntPiece>(name);
        const QString label = titleCase(labelOf(piece));
        const auto choose = [&tools, piece] {
            tools.stuntTool().setPiece(piece);
            tools.take("stunt");
        };
        parts.commands.addToggle(
            menu, {"stunt-" + textOf(name), "Stunt: " + label, {}, Scope::Editing, label}, choose,
            [&tools, piece] { return tools.isCurrent("stunt") && tools.stuntTool().piece() == piece; });
    }
}

void addReferenceCommands(const EditorParts& parts, QMenu* menu) {
    Document& document = parts.document;
    parts.addEdit(menu, {"choosePicture", "Choose a Reference &Picture…", {}, Scope::Editing, "Picture…"}, [&parts] {
        const QString path = QFileDialog::getOpenFileName(&parts.window, "Choose a Reference Picture",
                                                          parts.files.folder(), "Pictures (*.png *.jpg *.jpeg *.bmp)");
        if (!path.isEmpty()) {
            takeReferencePicture(parts, path);
        }
    });
    parts.addEdit(
        menu, {"scalePicture", "Scale the Picture by the &Ruler…", {}, Scope::Editing, "Scale the Picture…"},
        [&parts] { scalePicture(parts); },
        [&parts] { return parts.document.track().reference && parts.tools.ruler().span(); });
    parts.addEdit(
        menu, {"removePicture", "Remo&ve the Picture", {}, Scope::Editing, "Remove"},
        [&document] { document.apply("Remove the Picture", setReference(document.track(), {})); },
        [&document] { return document.track().reference.has_value(); });
}

} // namespace

void takeReferencePicture(const EditorParts& parts, const QString& path) {
    QImageReader reader(path);
    const QSize pixels = reader.read().size();
    if (pixels.isEmpty()) {
        Q_EMIT parts.document.refused(QString("%1: %2").arg(path, reader.errorString()));
        return;
    }
    // Until it is scaled, it fills the view.
    const Box view = parts.workspace.plan().projection().visible();
    const double unitsPerPixel = 0.95 * std::min(view.size().x / pixels.width(), view.size().z / pixels.height());
    const Vec3 corner = glm::round(view.centre() - Vec3{pixels.width(), 0, pixels.height()} * (unitsPerPixel / 2));
    const ReferencePicture picture{QFileInfo(path).absoluteFilePath().toStdString(), corner, unitsPerPixel};
    if (parts.document.apply("Add a Reference Picture", setReference(parts.document.track(), picture))) {
        parts.tools.take("ruler");
    }
}

void addRoadMenu(const EditorParts& parts) {
    Document& document = parts.document;
    ToolBox& tools = parts.tools;
    QMenu* menu = parts.addMenu("Roa&d");
    const auto isSketching = [&tools] { return tools.chainMode() == ChainMode::Sketch && tools.isCurrent("arc-road"); };
    parts.commands.addToggle(
        menu, {"sketch", "S&ketch a Road", {{"Shift+A"}}, Scope::Editing, "Sketch"},
        [&tools, isSketching] { tools.setChainMode(isSketching() ? ChainMode::Points : ChainMode::Sketch); },
        isSketching);
    parts.addEdit(
        menu, {"bank", "&Bank the Arc Road's Bends", {}, Scope::Editing, "Bank"},
        [&document] {
            document.apply("Bank the Bends", changeEach<ArcRoad>(document.track(), document.selection().objects,
                                                                 [](ArcRoad& road) { road = withBendsBanked(road); }));
        },
        [&document] { return document.selection().hasAny(Category::ArcRoad); });
    parts.addEdit(menu, {"pitLane", "Add a Pit &Lane", {}, Scope::Editing, "Pit Lane"},
                  [&document] { document.perform("Add a Pit Lane", addPitLane); });
    addStunts(parts, menu->addMenu("Add a S&tunt"));
    parts.addEdit(menu, {"editStyles", "Edit Road &Styles…"}, [&parts] { openStyles(parts); });
    menu->addSeparator();
    addReferenceCommands(parts, menu);
}

} // namespace chicane
