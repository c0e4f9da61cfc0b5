#include "widgets/art/set_panel.h"

#include "widgets/document/wording.h"
#include "widgets/shell/art_pictures.h"
#include "widgets/shell/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QToolButton>

namespace chicane {

SetPanel::SetPanel(Document& document, ArtCommands& art)
    : m_document(document),
      m_art(art),
      m_sets(new QComboBox),
      m_entries(new QListWidget),
      m_hint(new QLabel),
      m_top(new QHBoxLayout),
      m_buttons(new QHBoxLayout) {
    m_sets->setObjectName("sets");
    m_sets->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_entries->setObjectName("setEntries");
    m_entries->setViewMode(QListView::IconMode);
    m_entries->setMovement(QListView::Static);
    m_entries->setResizeMode(QListView::Adjust);
    m_entries->setIconSize({42, 42});
    m_entries->setTextElideMode(Qt::ElideMiddle);
    m_entries->setGridSize({63, 62});
    m_entries->setStyleSheet("QListWidget { font-size: 9px; }");
    m_hint->setTextFormat(Qt::PlainText);
    m_hint->setAlignment(Qt::AlignCenter);
    m_hint->setWordWrap(true);
    m_hint->setForegroundRole(QPalette::PlaceholderText);
    (new QVBoxLayout(m_entries->viewport()))->addWidget(m_hint);
    // The keys stay with the views, where they work the tools.
    m_sets->setFocusPolicy(Qt::NoFocus);
    m_entries->setFocusPolicy(Qt::NoFocus);

    m_top->addWidget(m_sets, 1);
    m_top->setContentsMargins(4, 0, 4, 0);
    m_buttons->setContentsMargins(4, 0, 4, 2);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    layout->addLayout(m_top);
    layout->addWidget(m_entries, 1);
    layout->addLayout(m_buttons);

    connect(m_sets, &QComboBox::activated, this, [this](int index) { m_art.choose(m_setNames[index]); });
    connect(m_entries, &QListWidget::itemClicked, this, [this](QListWidgetItem* item) {
        m_document.select({});
        m_art.choose(m_art.currentSet(), m_keys[m_entries->row(item)]);
        m_art.placeCurrent();
    });
    connect(&art, &ArtCommands::currentChanged, this, &SetPanel::refresh);
    connect(&document, &Document::trackChanged, this, &SetPanel::refresh);
    refresh();
}

void SetPanel::addButtons(const CommandSet& commands) {
    const auto addButton = [](QHBoxLayout* row, const QString& name) {
        auto* button = new QToolButton;
        button->setObjectName(name + "Button");
        button->setFocusPolicy(Qt::NoFocus);
        row->addWidget(button);
        return button;
    };
    auto* menu = new QMenu(this);
    for (const char* id : {"importKit", "newSet", "addSet", "mainSet", "swapSet", "removeSet"}) {
        menu->addAction(commands.action(id));
    }
    QToolButton* more = addButton(m_top, "set");
    more->setText("Set  ");
    more->setMenu(menu);
    more->setPopupMode(QToolButton::InstantPopup);
    for (const char* id : {"addModels", "newTile", "paintTile", "removeArt"}) {
        QToolButton* button = addButton(m_buttons, id);
        button->setDefaultAction(commands.action(id));
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    }
    connect(m_entries, &QListWidget::itemDoubleClicked, this, [this, paint = commands.action("paintTile")] {
        if (m_art.isOwnSet() && m_art.current().value_or(ArtRef{}).key.kind == ArtKind::Tile) {
            paint->trigger();
        }
    });
}

void SetPanel::refresh() {
    const Track& track = m_document.track();
    const Assets& assets = m_document.assets();
    m_sets->clear();
    m_setNames.clear();
    for (const auto& [name, source] : track.tileSets) {
        const TileSet* set = assets.findSet(name);
        const QString label = textOf(set == nullptr || set->spec.label.empty() ? name : set->spec.label);
        m_sets->addItem(label + (isBuiltIn(track, name) ? " (built in)" : "") +
                        (name == track.mainTileSet && track.tileSets.size() > 1 ? " · main" : ""));
        m_sets->setItemData(m_sets->count() - 1, literalTip(textOf(source)), Qt::ToolTipRole);
        m_setNames.push_back(name);
    }
    m_sets->setCurrentIndex(static_cast<int>(std::ranges::find(m_setNames, m_art.currentSet()) - m_setNames.begin()));

    refill();
    const auto unread = assets.unreadSets.find(m_art.currentSet());
    m_hint->setText(unread != assets.unreadSets.end()
                        ? textOf(unread->second)
                        : "Drop a kit's folder or ZIP here, or models, or paint a new tile.");
    m_hint->setVisible(m_keys.empty());
    const auto chosen = std::ranges::find(m_keys, m_art.current().value_or(ArtRef{}).key);
    m_entries->setCurrentRow(chosen == m_keys.end() ? -1 : static_cast<int>(chosen - m_keys.begin()));
}

void SetPanel::refill() {
    const auto found = m_document.assets().tileSets.find(m_art.currentSet());
    const std::shared_ptr<const TileSet> set = found == m_document.assets().tileSets.end() ? nullptr : found->second;
    if (std::exchange(m_filledFrom, set) == set) {
        return;
    }
    m_entries->clear();
    m_keys.clear();
    if (!set) {
        return;
    }
    for (const auto& [key, fault] : set->faults) {
        addEntry(key, key.name, iconNamed("error"));
    }
    for (const TileKind& kind : set->tiles) {
        addEntry({ArtKind::Tile, kind.ref.name}, kind.label, thumbnailOf(kind));
    }
    for (const PropKind& kind : set->props) {
        addEntry({ArtKind::Prop, kind.ref.name}, kind.label, thumbnailOf(*kind.mesh));
    }
    for (const CarBodyKind& kind : set->cars) {
        addEntry({ArtKind::Car, kind.ref.name}, kind.label, thumbnailOf(*kind.mesh));
    }
}

void SetPanel::addEntry(const ArtKey& key, const std::string& label, const QIcon& icon) {
    auto* item = new QListWidgetItem(icon, textOf(label), m_entries);
    item->setToolTip(literalTip(textOf(fmt::format("{} ({})", label, nameOf(key.kind)))));
    item->setSizeHint(m_entries->gridSize() - QSize{1, 2});
    m_keys.push_back(key);
}

} // namespace chicane
