#include "widgets/commands/menus.h"

#include "core/edits/objects/arc_road_edits.h"
#include "core/edits/objects/beam_edits.h"
#include "widgets/document/wording.h"

#include <QInputDialog>
#include <QMenu>

namespace chicane {
namespace {

/// Changes the selected points, or else every point of each selected chain in turn, from `first` on.
void changePoints(Document& document, const QString& name, std::size_t first, const auto& change) {
    const Selection& selection = document.selection();
    document.apply(name, changeChains(document.track(), selection.objects, [&](auto& chain) {
                       const std::set<std::size_t> chosen = selection.points();
                       for (std::size_t point = chosen.empty() ? first : 0; point < chain.points.size(); ++point) {
                           if (chosen.empty() || chosen.contains(point)) {
                               chain = change(chain, point);
                           }
                       }
                   }));
}

void shareSpeed(Document& document) {
    const Selection& selection = document.selection();
    const Beam& model = *selection.all<Beam>(document.track()).front();
    const double speed =
        model.points.empty() ? BeamPoint::usualSpeed : glm::length(model.points[selection.point.value_or(0)].velocity);
    document.apply("One Speed", changeEach<Beam>(document.track(), selection.objects,
                                                 [&](Beam& beam) { beam = withSpeed(beam, speed); }));
}

/// Calls `visit` with the first selected chain.
void withChain(const Document& document, const auto& visit) {
    bool found = false;
    for (auto ref = document.selection().objects.begin(); !found && ref != document.selection().objects.end(); ++ref) {
        visitChain(document.track(), *ref, [&](const auto& chain) {
            found = true;
            visit(chain);
        });
    }
}

QString stepName(const QString& verb, Category category) {
    return verb + " " + titleCase(labelOf(category));
}

void reverse(Document& document) {
    Selection selection = document.selection();
    selection.morePoints.clear();
    QString name;
    withChain(document, [&](const auto& chain) {
        name = stepName("Reverse", chain.category);
        selection.point = selection.point ? std::optional(chain.points.size() - 1 - *selection.point) : std::nullopt;
    });
    document.apply(name, changeChains(document.track(), selection.objects, [](auto& chain) {
                             chain = reversed(chain);
                         }).map([&](const Track& track) { return Edited{track, selection}; }));
}

/// The selected points if there are several, or else each selected chain.
void scale(const EditorParts& parts) {
    bool isTyped = false;
    const double percent = QInputDialog::getDouble(
        &parts.window, "Scale", "The new size, as a percentage. Widths and heights stay:", 100, 1, 10'000, 1, &isTyped);
    const Selection& selection = parts.document.selection();
    const std::set<std::size_t> points = selection.morePoints.empty() ? std::set<std::size_t>{} : selection.points();
    if (isTyped) {
        parts.document.apply("Scale", changeChains(parts.document.track(), selection.objects, [&](auto& chain) {
                                 chain = scaledBy(chain, percent / 100, points);
                             }));
    }
}

void split(Document& document) {
    QString name;
    Result<Edited> edit;
    withChain(document, [&](const auto& chain) {
        name = stepName("Split", chain.category);
        edit = splitChain(document.track(), chain, *document.selection().point, document.random());
    });
    document.apply(name, edit);
}

/// Two selected chains of one kind, or one and the nearest to it.
void join(Document& document) {
    QString name;
    Result<Edited> edit = fail("Select two open ones of a kind to join, or one to join to its nearest neighbour");
    withChain(document, [&]<typename Object>(const Object& first) {
        const std::vector<const Object*> chains = document.selection().all<Object>(document.track());
        const Object* other = chains.size() == 1 ? nearestOpenChain(document.track(), first) : chains.back();
        if (chains.size() <= 2 && other != nullptr) {
            name = stepName("Join", first.category) + "s";
            edit = joinChains(document.track(), first, *other);
        }
    });
    document.apply(name, edit);
}

void extendBeam(Document& document, const QString& name, const std::function<Result<Beam>(Beam)>& extend) {
    const auto put = [&](const Beam& beam) {
        return putWithPointSelected(document.track(), beam, beam.points.size() - 1);
    };
    document.apply(name, extend(*document.selection().only<Beam>(document.track())).and_then(put));
}

void addBeamAlong(Document& document) {
    const Track& track = document.track();
    const auto* road = document.selection().only<ArcRoad>(track);
    const auto put = [&](Beam beam) {
        // A closed one can run either way, so it takes the route's.
        if (const Route& route = *document.baked().level.route; beam.closed && !route.empty()) {
            const BeamPoint& first = beam.points.front();
            if (glm::dot(first.velocity, route.edges[route.nearestEdge(first.position)].direction) < 0) {
                beam = reversed(beam);
            }
        }
        return putObject(track, beam).map([&](const Track& edited) {
            return Edited{edited, Selection::of(refOf(beam))};
        });
    };
    const Result<Beam> beam = road != nullptr ? beamAlong(*road, document.newId())
                                              : beamAlong(*document.selection().only<Wall>(track), document.newId());
    document.apply("Draw Beam", beam.and_then(put));
}

void addModes(const EditorParts& parts, QMenu* menu) {
    ToolBox& tools = parts.tools;
    const auto add = [&](const CommandSpec& spec, ChainMode mode) {
        const auto isOn = [&tools, mode] {
            return tools.chainMode() == mode &&
                   (mode == ChainMode::Ring ? tools.hasChainToolInHand() : tools.isCurrent("beam"));
        };
        parts.commands.addToggle(
            menu, spec, [&tools, mode, isOn] { tools.setChainMode(isOn() ? ChainMode::Points : mode); }, isOn);
    };
    add({"ring", "Draw R&ings", {{"Shift+O"}}, Scope::Editing, "Ring"}, ChainMode::Ring);
    add({"beamFollowsRoad", "Draw a Beam Along the &Road", {{"Shift+C"}}, Scope::Editing, "Follow Road"},
        ChainMode::AlongRoad);
}

void addSharedEdits(const EditorParts& parts, QMenu* menu) {
    Document& document = parts.document;
    const auto hasChain = [&document] {
        const Selection& selection = document.selection();
        return selection.hasAny(Category::Beam) || selection.hasAny(Category::ArcRoad) ||
               selection.hasAny(Category::Wall) || selection.hasAny(Category::Path);
    };
    parts.addEdit(
        menu, {"circle", "Make the Piece an Exact &Circle", {Qt::Key_O}, Scope::Editing, "Circle"},
        [&document] {
            changePoints(document, "Make a Circle", 1,
                         [](const auto& chain, std::size_t point) { return withCircleAt(chain, point); });
        },
        hasChain);
    parts.addEdit(
        menu, {"smooth", "&Smooth the Point", {Qt::Key_S}, Scope::Editing, "Smooth"},
        [&document] {
            changePoints(document, "Smooth", 0,
                         [](const auto& chain, std::size_t point) { return withPointSmoothed(chain, point); });
        },
        hasChain);
    parts.addEdit(
        menu, {"reverseBeam", "Re&verse", {}, Scope::Editing, "Reverse"}, [&document] { reverse(document); }, hasChain);
    parts.addEdit(menu, {"scale", "Scal&e…"}, [&parts] { scale(parts); }, hasChain);
    parts.addEdit(
        menu, {"split", "S&plit at the Point", {}, Scope::Editing, "Split"}, [&document] { split(document); },
        [&document, hasChain] { return hasChain() && document.selection().point; });
    parts.addEdit(menu, {"join", "&Join Two", {}, Scope::Editing, "Join"}, [&document] { join(document); }, hasChain);
}

void addBeamEdits(const EditorParts& parts, QMenu* menu) {
    Document& document = parts.document;
    const auto hasOneBeam = [&document] { return document.selection().only<Beam>(document.track()) != nullptr; };
    parts.addEdit(
        menu, {"oneSpeed", "&One Speed for All the Beam's Points", {}, Scope::Editing, "One Speed"},
        [&document] { shareSpeed(document); }, [&document] { return document.selection().hasAny(Category::Beam); });
    for (const bool right : {true, false}) {
        parts.addEdit(
            menu,
            {right ? "helixRight" : "helixLeft",
             right ? "Add a Turn of &Helix, to the Right" : "Add a Turn of Helix, to the &Left",
             {},
             Scope::Editing,
             "Helix"},
            [&document, right] {
                extendBeam(document, "Add a Helix", [=](const Beam& beam) { return withHelixTurn(beam, right); });
            },
            hasOneBeam);
    }
    parts.addEdit(
        menu, {"loop", "Add an &Upright Loop", {}, Scope::Editing, "Loop"},
        [&document] { extendBeam(document, "Add a Loop", withLoop); }, hasOneBeam);
}

void addArcEdits(const EditorParts& parts, QMenu* menu) {
    Document& document = parts.document;
    parts.addEdit(
        menu, {"beamAlong", "Add a Beam &Along the Wall or Arc Road", {}, Scope::Editing, "Add a Beam"},
        [&document] { addBeamAlong(document); },
        [&document] {
            return document.selection().only<ArcRoad>(document.track()) != nullptr ||
                   document.selection().only<Wall>(document.track()) != nullptr;
        });
}

} // namespace

void addChainMenu(const EditorParts& parts) {
    QMenu* menu = parts.addMenu("&Chain");
    for (const auto addGroup : {addModes, addSharedEdits, addBeamEdits, addArcEdits}) {
        addGroup(parts, menu);
        menu->addSeparator();
    }
}

} // namespace chicane
