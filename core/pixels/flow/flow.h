/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/model/flow.h"
#include "core/pixels/flow/guide.h"

/* Non-rigid image registration: finds where each part of a painted key goes in the next key, when
 * that was redrawn. It is robust point matching (Chui and Rangarajan 2003), with optimal transport
 * for the correspondences and an as-rigid-as-possible deformation, refined by optical flow. `side`
 * is 0 for the first key and 1 for the second. The stages are:
 *
 * 1. Reduce each key (proxy.h), divide it into superpixels (regions.h), and join those into a graph
 *    (deformation-graph.h). Points of guide paths join the graph as pins.
 * 2. Deform each graph on to the other key (registration.h), from several starts (guesses.h), by
 *    alternating between matching (transport.h) and deforming (arap.h).
 * 3. Take out the global motion (global-motion.h), interpolate the nodes (trajectories.h), and
 *    cover each key with a fine lattice that follows them (build-lattice.h).
 * 4. Warp both keys to the middle (finish.h, halfway.h), and remove the remaining misalignment
 *    (refine-lattices.h, with optical-flow.h).
 * 5. Hold unchanged areas still (still.h), and decide what shows where one key has paint that the
 *    other lacks (unmatched.h), or where they show different shapes (conflicts.h).
 * 6. Find where the result will look wrong, for a repair or a warning (defects.h).
 *
 * Two whole pictures can do without stages 1 to 3: their lattices start still, or follow a membrane
 * that is stretched by the guides (membrane.h). */

/* Returns a new flow from the first texture to the second, which are both in canvas coordinates.
 * The `n` guides are samples, a few pixels apart, of paths that the art must follow. With no second
 * texture the result is a puppet warp: the first is deformed by the guides alone. Any number of
 * threads may call this, and the same input always gives the same flow. */
IbFlow *ib_flow_new(const IbTexture *const textures[2], const IbGuide *guides, guint n);

/* The same for art with no background whose rigid motion is roughly known, which saves the search
 * and settles which end of a limb is which. */
IbFlow *ib_flow_new_near(const IbTexture *const textures[2], IbAffine start);

/* A flow that shows one key at a time, and whose trajectories the caller is to set, so that each
 * key moves rigidly. */
IbFlow *ib_flow_new_rigid(const IbTexture *const textures[2], IbAffine global_motion);

/* The cheap candidate for two keys that fill the canvas, such as frames of a film: optical flow
 * alone, with no global motion. */
IbFlow *ib_flow_new_direct(const IbTexture *const textures[2]);

/* Makes every in-between one whole drawing: the first until the flow's `cut_time`, and then the
 * second. */
void ib_flow_cut_whole(IbFlow *flow);

/* The last resort for keys that tear, in a flow of those textures that is cut whole. They are bent
 * only as far as they keep their shape, so the pose jumps more at the cut. */
void ib_flow_repair(IbFlow *flow, const IbTexture *const textures[2], const gboolean sides[2]);
