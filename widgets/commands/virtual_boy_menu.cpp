#include "core/edits/map_edits.h"
#include "widgets/commands/menus.h"
#include "widgets/document/wording.h"
#include "widgets/files/other_players.h"

#include "formats/packs/virtualboy/stage_check.h"
#include <QDockWidget>

namespace chicane {
namespace {

void addLooks(const EditorParts& parts, QMenu* menu) {
    Workspace& workspace = parts.workspace;
    const auto add = [&](const CommandSpec& spec, Look look) {
        const auto isShown = [&workspace, look] { return workspace.viewport().look() == look; };
        parts.commands.addToggle(
            menu, spec, [&workspace, isShown, look] { workspace.setLook(isShown() ? Look::Colour : look); }, isShown);
    };
    add({"lookMono", "Look: &Mono", {Qt::Key_F9}, Scope::Always, "Look"}, Look::Mono);
    add({"lookSideBySide", "Look: &Side by Side", {}, Scope::Always}, Look::SideBySide);
    add({"lookAnaglyph", "Look: A&naglyph", {}, Scope::Always}, Look::Anaglyph);
}

} // namespace

void addVirtualBoyMenu(const EditorParts& parts) {
    Document& document = parts.document;
    QMenu* menu = parts.addMenu("Virtual &Boy");
    auto* panel = parts.window.findChild<QDockWidget*>("panelBudgets");
    parts.commands.add(menu, {"showBudgets", "Does It &Fit?"},
                       [&parts, panel] { parts.layout.showPanel(*panel, true); });
    menu->addAction(parts.commands.action("segments"));
    parts.addEdit(
        menu, {"cutAutomatically", "Cut &Automatically"},
        [&document] { document.apply("Cut Automatically", setCuts(document.track(), {})); },
        [&document] { return !document.track().cuts.empty(); });
    menu->addSeparator();
    addLooks(parts, menu);
    menu->addSeparator();
    parts.addEdit(menu, {"runRom", "&Run in Mednafen", {{"Shift+F9"}}}, [&parts, &document] {
        const Result<> started = runInEmulator(document.baked(), parts.profile.emulatorFolder());
        if (started) {
            const Problems lost = vb::lostStunts(document.baked());
            const QString keys = "In Mednafen, Enter starts, X accelerates, Z brakes, the arrows steer and Esc leaves.";
            parts.notices.post("export",
                               {Notice::Tone::News, lost.empty() ? keys : keys + " Stunts become plain road."});
        } else if (!started.error().wasCancelled) {
            Q_EMIT document.refused(textOf(started.error().message));
        }
    });
}

} // namespace chicane
