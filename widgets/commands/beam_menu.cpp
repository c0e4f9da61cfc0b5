#include "core/edits/beam_edits.h"
#include "core/edits/object_edits.h"
#include "widgets/commands/menus.h"

namespace chicane {
namespace {

/// Changes the selected point, or else every point of each selected beam in turn, from `first` on.
void changePoints(Document& document, const QString& name, Beam (&change)(Beam, std::size_t), std::size_t first) {
    const Selection& selection = document.selection();
    document.apply(name, changeEach<Beam>(document.track(), selection.objects, [&](Beam& beam) {
                       const std::size_t end = selection.point ? *selection.point + 1 : beam.points.size();
                       for (std::size_t point = selection.point.value_or(first); point < end; ++point) {
                           beam = change(std::move(beam), point);
                       }
                   }));
}

void shareSpeed(Document& document) {
    const Selection& selection = document.selection();
    const Beam& model = *selection.all<Beam>(document.track()).front();
    const double speed =
        model.points.empty() ? usualBeamSpeed : glm::length(model.points[selection.point.value_or(0)].velocity);
    document.apply("One Speed", changeEach<Beam>(document.track(), selection.objects,
                                                 [&](Beam& beam) { beam = withSpeed(beam, speed); }));
}

/// Two selected beams, or one and the nearest to it.
void join(Document& document) {
    const std::vector<const Beam*> beams = document.selection().all<Beam>(document.track());
    const Beam* other = beams.size() == 1 ? nearestOpenBeam(document.track(), *beams.front()) : beams.back();
    if (beams.size() > 2 || other == nullptr) {
        Q_EMIT document.refused("Select two open beams to join, or one to join to its nearest neighbour");
        return;
    }
    document.apply("Join Beams", joinBeams(document.track(), beams.front()->id, other->id));
}

} // namespace

void addBeamMenu(const EditorParts& parts) {
    Document& document = parts.document;
    ToolBox& tools = parts.tools;
    const auto hasBeam = [&document] { return document.selection().hasAny(Category::Beam); };
    const auto hasPoint = [&document] { return document.selection().point.has_value(); };
    QMenu* menu = parts.addMenu("&Beam");

    parts.commands.addToggle(
        menu, {"beamFollowsRoad", "Draw Along the &Road", {{"Shift+C"}}, Scope::Editing, "Follow Road"},
        [&tools] {
            tools.beamTool().setFollowsRoad(!tools.isCurrent("beam") || !tools.beamTool().followsRoad());
            tools.take("beam");
        },
        [&tools] { return tools.isCurrent("beam") && tools.beamTool().followsRoad(); });
    menu->addSeparator();
    parts.addEdit(
        menu, {"circle", "Make the Piece an Exact &Circle", {Qt::Key_O}, Scope::Editing, "Circle"},
        [&document] { changePoints(document, "Make a Circle", withCircleAt, 1); }, hasBeam);
    parts.addEdit(
        menu, {"smooth", "&Smooth the Point", {Qt::Key_S}, Scope::Editing, "Smooth"},
        [&document] { changePoints(document, "Smooth", withPointSmoothed, 0); }, hasBeam);
    parts.addEdit(
        menu, {"oneSpeed", "&One Speed for All Points", {}, Scope::Editing, "One Speed"},
        [&document] { shareSpeed(document); }, hasBeam);
    parts.addEdit(
        menu, {"reverseBeam", "Re&verse", {}, Scope::Editing, "Reverse"},
        [&document] {
            Selection selection = document.selection();
            if (selection.point) {
                selection.point = selection.only<Beam>(document.track())->points.size() - 1 - *selection.point;
            }
            document.apply("Reverse Beam", changeEach<Beam>(document.track(), selection.objects, [](Beam& beam) {
                                               beam = reversed(beam);
                                           }).map([&](const Track& track) { return Edited{track, selection}; }));
        },
        hasBeam);
    parts.addEdit(
        menu, {"split", "S&plit at the Point", {}, Scope::Editing, "Split"},
        [&document] {
            const Selection& selection = document.selection();
            document.apply("Split Beam", splitBeam(document.track(), selection.objects.begin()->id, *selection.point,
                                                   document.random()));
        },
        hasPoint);
    parts.addEdit(
        menu, {"join", "&Join Two Beams", {}, Scope::Editing, "Join"}, [&document] { join(document); }, hasBeam);
}

} // namespace chicane
