// Each module adds its commands to the program, in the order in which the help lists them.
import './start.js';
import './review.js';
import './entries.js';
import './prune.js';
import './use.js';
import './org.js';
