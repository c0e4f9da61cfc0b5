#pragma once

#include "widgets/document/document.h"
#include "widgets/shell/notices.h"

namespace chicane {

/// Makes the document a new track from a survey of a real circuit, asking which if the file has several. Returns
/// whether it did.
bool importCircuit(Document& document, QWidget& window, Notices& notices, const QString& path);

} // namespace chicane
