#include "resources/samples.h"

namespace chicane {

QStringList samplePaths() {
    return {":/samples/riverside.track",    ":/samples/two-ways.track", ":/samples/slingshot.track",
            ":/samples/highline.track",     ":/samples/orbit.track",    ":/samples/paper-chase.track",
            ":/samples/kestrel-park.track", ":/samples/fellside.track", ":/samples/high-pass.track",
            ":/samples/loop-lagoon.track"};
}

} // namespace chicane
