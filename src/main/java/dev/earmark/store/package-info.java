/** Model and config files. */
@NullMarked
package dev.earmark.store;

import org.jspecify.annotations.NullMarked;
