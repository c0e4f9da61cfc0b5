#include "widgets/panels/prop_chooser.h"

#include "widgets/document/wording.h"

namespace chicane {

PropBodyChooser::PropBodyChooser(ToolBox& tools) {
    setObjectName("propBody");
    addItems(labelsOf<PropBody>());
    setToolTip("Cars pass through scenery, stop at a solid, and knock a loose prop about");
    // The keys stay with the views, where they work the tools.
    setFocusPolicy(Qt::NoFocus);
    connect(this, &QComboBox::activated, this,
            [&tools](int index) { tools.propTool().setBody(static_cast<PropBody>(index)); });
    connect(&tools, &ToolBox::changed, this,
            [this, &tools] { setCurrentIndex(static_cast<int>(tools.propTool().body())); });
}

} // namespace chicane
