runtime: nodejs
description: Refuses cluster add-ons that would not start
