/** The self-contained HTML page, and figures for papers. */
@NullMarked
package dev.earmark.report;

import org.jspecify.annotations.NullMarked;
