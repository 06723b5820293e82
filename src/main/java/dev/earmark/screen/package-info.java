/** What screening says of a recording: how unusual it is, what is wrong with it, and where. */
@NullMarked
package dev.earmark.screen;

import org.jspecify.annotations.NullMarked;
