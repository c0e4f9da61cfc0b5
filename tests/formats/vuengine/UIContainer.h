#pragma once

/* A stage names this class only as an allocator, which needs no declaration here. */
