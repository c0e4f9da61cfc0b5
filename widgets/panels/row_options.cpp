#include "widgets/panels/row_options.h"

#include "widgets/shell/quantity_box.h"
#include <QBoxLayout>
#include <QComboBox>
#include <QSpinBox>

namespace chicane {

RowOptions::RowOptions(const Document& document, ToolBox& tools) {
    ObjectTool& tool = tools.objectTool();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 0, 8, 0);
    auto* laying = new QComboBox;
    laying->setObjectName("laying");
    laying->addItems(
        {"One at a time", "Row on the racing line", "Row on the road's middle", "Row along a chain", "Straight row"});
    laying->setFocusPolicy(Qt::NoFocus);
    row->addWidget(laying);

    const auto addNumber = [&](auto* box, const char* name, const QString& prefix, const QString& suffix, int least,
                               int most, int value) {
        box->setObjectName(name);
        box->setPrefix(prefix);
        box->setSuffix(suffix);
        box->setRange(least, most);
        box->setValue(value);
        box->setFocusPolicy(Qt::ClickFocus);
        row->addWidget(box);
        connect(box, &QAbstractSpinBox::editingFinished, this, [this, box] {
            if (box->hasFocus()) {
                Q_EMIT typingDone();
            }
        });
        return box;
    };
    QSpinBox* count = addNumber(new QSpinBox, "rowCount", "", " in all", 0, mostInRow, tool.row.count);
    count->setSpecialValueText("Any number");
    count->setToolTip("How many there are from one end of the drag to the other");
    QuantityBox* spacing = addNumber(new QuantityBox("u", 0, document.units()), "rowSpacing", "every ", "", 1, 999,
                                     static_cast<int>(tool.row.spacing));
    QuantityBox* aside = addNumber(new QuantityBox("u", 0, document.units()), "rowAside", "", " right", -200, 200, 0);
    aside->setToolTip("How far the row is to the right of its line. Less than 0 is to the left");

    const auto adopt = [=, &tool] {
        tool.laying = static_cast<Laying>(laying->currentIndex());
        tool.row = {count->value(), spacing->value(), aside->value()};
        count->setVisible(tool.laying != Laying::One);
        spacing->setVisible(tool.laying != Laying::One && tool.row.count == 0);
        aside->setVisible(tool.laying != Laying::One);
    };
    connect(laying, &QComboBox::currentIndexChanged, this, [adopt, &tools] {
        adopt();
        tools.take("object");
    });
    connect(count, &QSpinBox::valueChanged, this, adopt);
    for (QuantityBox* box : {spacing, aside}) {
        connect(box, &QuantityBox::valueChanged, this, adopt);
        connect(&document, &Document::unitsChanged, box, [box, &document] { box->setUnits(document.units()); });
    }
    adopt();
}

} // namespace chicane
