/** Model and config files. */
@NullMarked
package dev.earmark.internal.store;

import org.jspecify.annotations.NullMarked;
