/** Where bytes come from and go to: sources, atomic writes, and text, JSON and CSV. */
@NullMarked
package dev.earmark.io;

import org.jspecify.annotations.NullMarked;
