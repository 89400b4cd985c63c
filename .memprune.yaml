name: memprune
description: The engineering rules of this project.
